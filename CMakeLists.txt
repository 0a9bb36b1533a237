cmake_minimum_required(VERSION 3.22)
project(Shakedown VERSION 0.1.0 LANGUAGES CXX)

option(SHAKEDOWN_TESTS "Configure the tests and benchmarks" OFF)
option(SHAKEDOWN_WERROR "Treat warnings as errors" "$ENV{SHAKEDOWN_WERROR}")
option(SHAKEDOWN_LINT "Configure for clang-tidy: large units, and no precompiled headers" OFF)
set(SHAKEDOWN_SANITIZE "" CACHE STRING "What to give -fsanitize=, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2") # Keeps assertions: they guard our own mistakes, never the user's input.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A fused multiply-add rounds differently, so a run's hash would depend on the CPU.
add_compile_options(-ffp-contract=off -fPIC -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
if(SHAKEDOWN_WERROR)
    add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # At -O2, g++ 12 raises these inside std::string and std::variant, on paths that cannot be taken.
    add_compile_options(-Wno-restrict -Wno-array-bounds -Wno-stringop-overread -Wno-stringop-overflow
        -Wno-maybe-uninitialized)
    add_compile_options(-fpch-preprocess) # Lets ccache see through a precompiled header.
endif()

if(SHAKEDOWN_SANITIZE)
    set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1")
    add_compile_options(-fsanitize=${SHAKEDOWN_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${SHAKEDOWN_SANITIZE})
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT SHAKEDOWN_LINT)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets OpenGL PrintSupport Charts 3DCore 3DRender WebSockets)
find_package(QCustomPlotQt6 REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(FastFloat REQUIRED)
find_package(CLI11 REQUIRED)
find_package(glm REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(PROJ REQUIRED)
find_path(DATE_INCLUDE_DIR date/date.h REQUIRED) # This and RapidJSON are only headers.
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
find_package(zstd REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(Bullet REQUIRED MODULE)
find_library(NLOPT_LIBRARY nlopt REQUIRED)
find_library(WEBP_LIBRARY webp REQUIRED)
find_library(WEBP_MUX_LIBRARY webpmux REQUIRED)
find_path(KISSFFT_INCLUDE_DIR kissfft/kissfft.hh REQUIRED) # The template version needs no library.

set(STANDARD_HEADERS <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <optional> <span>
    <stop_token> <string> <unordered_map> <variant> <vector> <glm/glm.hpp>)

# Gives `target` every source under the folders in FROM, and precompiles the headers in PRECOMPILE.
function(shakedown_sources target)
    cmake_parse_arguments(ARG "" "" "FROM;PRECOMPILE;EXCEPT" ${ARGN})
    foreach(folder IN LISTS ARG_FROM)
        file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        list(APPEND sources ${found})
    endforeach()
    foreach(pattern IN LISTS ARG_EXCEPT)
        list(FILTER sources EXCLUDE REGEX ${pattern})
    endforeach()
    target_sources(${target} PRIVATE ${sources})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    if(SHAKEDOWN_LINT)
        # clang-tidy spends most of its time in library headers, so it reads them once for many files.
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 64)
    else()
        # Small units share the cost of templates, and keep an edit's rebuild short.
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
        target_precompile_headers(${target} PRIVATE ${STANDARD_HEADERS} ${ARG_PRECOMPILE})
    endif()
endfunction()

function(shakedown_layer name)
    add_library(${name} STATIC)
    shakedown_sources(${name} FROM ${name} ${ARGN})
endfunction()

shakedown_layer(core)
target_link_libraries(core PUBLIC glm::glm Threads::Threads PRIVATE Qt6::Core yaml-cpp FastFloat::fast_float
    nlohmann_json::nlohmann_json ZLIB::ZLIB PNG::PNG zstd::libzstd_shared SQLite::SQLite3 draco::draco meshoptimizer::meshoptimizer
    ICU::uc)
set_source_files_properties(core/capture/coordinate_system.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS SHAKEDOWN_PROJ_LIBRARY="$<TARGET_SONAME_FILE_NAME:PROJ::proj>")
target_include_directories(core SYSTEM PRIVATE ${DATE_INCLUDE_DIR} ${RAPIDJSON_INCLUDE_DIR} ${PROJ_INCLUDE_DIRS})
shakedown_layer(analysis)
target_link_libraries(analysis PUBLIC core)
target_include_directories(analysis SYSTEM PRIVATE ${KISSFFT_INCLUDE_DIR})
set_source_files_properties(analysis/terrain/grid.cpp PROPERTIES COMPILE_OPTIONS -O3 # For vector instructions.
    SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
shakedown_layer(sim)
target_link_libraries(sim PUBLIC analysis PRIVATE ${BULLET_LIBRARIES})
target_include_directories(sim SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
# The lattice's loops become vector instructions only at -O3, and only if a square root need not set errno.
set_source_files_properties(sim/particles/sheet.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno"
    SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
shakedown_layer(runner)
target_link_libraries(runner PUBLIC sim PRIVATE Qt6::WebSockets nlohmann_json::nlohmann_json FastFloat::fast_float
    ${NLOPT_LIBRARY})
set_source_files_properties(runner/setup/run_key.cpp PROPERTIES COMPILE_DEFINITIONS SHAKEDOWN_VERSION="${PROJECT_VERSION}"
    SKIP_PRECOMPILE_HEADERS ON)
set(CMAKE_AUTOMOC ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF) # moc needs no library built first.
shakedown_layer(workbench PRECOMPILE <QObject> <QTimer>)
target_link_libraries(workbench PUBLIC runner Qt6::Gui)
shakedown_layer(panels PRECOMPILE <QtWidgets>)
target_link_libraries(panels PUBLIC workbench Qt6::Widgets QCustomPlotQt6::QCustomPlotQt6 Qt6::Charts
    PRIVATE Qt6::3DCore Qt6::3DRender ${WEBP_LIBRARY} ${WEBP_MUX_LIBRARY})
shakedown_layer(app PRECOMPILE <QtWidgets> <nlohmann/json.hpp> EXCEPT "/main.cpp$")
target_link_libraries(app PUBLIC panels PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(app PRIVATE SHAKEDOWN_VERSION="${PROJECT_VERSION}")
add_executable(shakedown app/main.cpp)
target_link_libraries(shakedown PRIVATE app)

# The program finds its scenes in share/shakedown, in a build as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/shakedown)
foreach(folder docs scenes tuning web/starter)
    cmake_path(GET folder FILENAME name)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/shakedown/${name} SYMBOLIC)
endforeach()
include(web/host/host.cmake)
include(web/play/play.cmake)
include(packaging/install.cmake)

if(SHAKEDOWN_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
