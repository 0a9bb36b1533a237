# The scripts that run under Node: the parser of a user's constants, the hosts of a user's module and page, and two decoders.
set(host_folder ${PROJECT_BINARY_DIR}/share/shakedown/host)
find_program(NPM npm)
if(NOT NPM)
    message(WARNING "npm was not found, so this build can neither read TypeScript or LAZ nor run a game's module")
    return()
endif()

set(manifests ${CMAKE_CURRENT_LIST_DIR}/package.json ${CMAKE_CURRENT_LIST_DIR}/package-lock.json)
add_custom_command(OUTPUT ${host_folder}/node_modules/.package-lock.json DEPENDS ${manifests}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${host_folder}
    COMMAND ${CMAKE_COMMAND} -E copy ${manifests} ${host_folder}
    COMMAND ${NPM} ci --prefix ${host_folder} --ignore-scripts --no-audit --no-fund --loglevel=error
    COMMENT "Installing the packages of the scripts for Node" VERBATIM)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/src/*.ts ${PROJECT_SOURCE_DIR}/web/client/src/*.ts)
set(entries parser game watchdog unpack outline page)
list(TRANSFORM entries REPLACE ".+" "${host_folder}/\\0.js" OUTPUT_VARIABLE bundles)
list(TRANSFORM entries REPLACE ".+" "${CMAKE_CURRENT_LIST_DIR}/src/\\0.ts")
add_custom_command(OUTPUT ${bundles} ${host_folder}/runtime.js DEPENDS ${scripts} ${host_folder}/node_modules/.package-lock.json
    COMMAND ${host_folder}/node_modules/.bin/esbuild ${entries} --outdir=${host_folder} --bundle --packages=external
        --platform=node --format=esm --target=node18 --log-level=warning
    COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${host_folder}/node_modules ${host_folder}/node_modules/.bin/esbuild
        ${CMAKE_CURRENT_LIST_DIR}/src/runtime/main.ts --outfile=${host_folder}/runtime.js --bundle --minify --format=iife
        --external:util --external:timers --external:timers/promises --target=chrome110 --log-level=warning
    COMMENT "Bundling the scripts for Node" VERBATIM)
add_custom_target(host DEPENDS ${bundles})
add_dependencies(shakedown host)
install(DIRECTORY ${host_folder} DESTINATION share/shakedown USE_SOURCE_PERMISSIONS)
