# The parts of a playable build or a replay: the scripts, and each stepped simulation as WebAssembly.
set(play_folder ${PROJECT_BINARY_DIR}/share/shakedown/play)
set(play_work ${PROJECT_BINARY_DIR}/play)
file(MAKE_DIRECTORY ${play_folder} ${play_work})
find_program(WASM_COMPILER clang++-19)
if(NOT NPM OR NOT WASM_COMPILER)
    message(WARNING "npm or clang++-19 was not found, so this build exports no playable builds or replays")
    return()
endif()

set(manifests ${CMAKE_CURRENT_LIST_DIR}/package.json ${CMAKE_CURRENT_LIST_DIR}/package-lock.json)
add_custom_command(OUTPUT ${play_work}/node_modules/.package-lock.json DEPENDS ${manifests}
    COMMAND ${CMAKE_COMMAND} -E copy ${manifests} ${play_work}
    COMMAND ${NPM} ci --prefix ${play_work} --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error
    COMMENT "Installing the packages of the playable builds" VERBATIM)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/src/*)
set(entries simulation drive replay)
list(TRANSFORM entries REPLACE ".+" "${play_folder}/\\0.js" OUTPUT_VARIABLE play_files)
list(TRANSFORM entries REPLACE ".+" "${CMAKE_CURRENT_LIST_DIR}/src/\\0.ts")
add_custom_command(OUTPUT ${play_files}
    DEPENDS ${scripts} ${play_work}/node_modules/.package-lock.json ${host_folder}/node_modules/.package-lock.json
    COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${play_work}/node_modules ${host_folder}/node_modules/.bin/esbuild
        ${entries} --outdir=${play_folder} --bundle --minify --format=esm --target=es2022 --log-level=warning
    COMMENT "Bundling the scripts of the playable builds" VERBATIM)

# The same rounding as the native build, so that a run has the same hash. glm and fast_float are only headers.
set(wasm_flags --target=wasm32-wasi -std=c++20 -fexperimental-library -O2 -msimd128 -mbulk-memory -ffp-contract=off
    -fno-math-errno -I${PROJECT_SOURCE_DIR} -isystem ${CMAKE_CURRENT_LIST_DIR}/wasm/include -idirafter /usr/include)

# Compiles the sources after `name` as one unit, into `name`.o.
function(wasm_object name)
    list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE lines)
    string(JOIN "" unit ${lines})
    file(CONFIGURE OUTPUT ${play_work}/${name}.cpp CONTENT "${unit}")
    add_custom_command(OUTPUT ${play_work}/${name}.o DEPENDS ${play_work}/${name}.cpp DEPFILE ${play_work}/${name}.d
        COMMAND ${WASM_COMPILER} ${wasm_flags} -ffile-prefix-map=${PROJECT_SOURCE_DIR}/= -DSIMULATION=${name}
            -MD -MF ${play_work}/${name}.d -c ${play_work}/${name}.cpp -o ${play_work}/${name}.o
        COMMENT "Compiling ${name} to WebAssembly" VERBATIM)
endfunction()

# What a simulation may use besides its own folder. None of it needs Qt, files or threads.
set(shared core/base/diagnostic core/base/numbers core/base/text core/base/value core/draw/* core/geometry/*
    core/play/* core/run/recorder core/run/run core/telemetry/* core/tuning/binder core/tuning/tuning
    analysis/constraints/* analysis/profile/* sim/particles/* web/play/wasm/platform)
list(TRANSFORM shared APPEND .cpp)
file(GLOB shared CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${shared})
wasm_object(shared ${shared})

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/sim sim/*)
foreach(name IN LISTS folders)
    file(GLOB main sim/${name}/${name}.cpp)
    if(main)
        file(STRINGS ${main} stepped REGEX "play::SteppedSimulation")
    endif()
    if(main AND stepped)
        file(GLOB_RECURSE own CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} sim/${name}/*.cpp)
        wasm_object(${name} ${own} web/play/wasm/main.cpp)
        add_custom_command(OUTPUT ${play_folder}/${name}.wasm DEPENDS ${play_work}/${name}.o ${play_work}/shared.o
            COMMAND ${WASM_COMPILER} --target=wasm32-wasi -mexec-model=reactor -Wl,--strip-all,--stack-first
                -Wl,-z,stack-size=1048576 ${play_work}/${name}.o ${play_work}/shared.o -o ${play_folder}/${name}.wasm
            COMMENT "Linking ${name}.wasm" VERBATIM)
        list(APPEND play_files ${play_folder}/${name}.wasm)
    endif()
endforeach()

add_custom_target(play DEPENDS ${play_files})
add_dependencies(play host)
add_dependencies(shakedown play)
install(DIRECTORY ${play_folder} DESTINATION share/shakedown)
