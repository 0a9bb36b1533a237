find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED) # A peer in the benchmarks.

add_library(test_support STATIC)
shakedown_sources(test_support FROM support)
target_link_libraries(test_support PUBLIC workbench Qt6::Test Qt6::WebSockets PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PRIVATE SHAKEDOWN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(SHAKEDOWN_SANITIZE)
    target_compile_definitions(test_support PUBLIC SHAKEDOWN_SANITIZED)
endif()

# Few binaries, as each costs a link: one that needs no display, and one that drives the real window.
add_executable(unit_tests unit_main.cpp layers_test.cpp docs_test.cpp)
shakedown_sources(unit_tests FROM core analysis sim runner workbench app/commands PRECOMPILE <QTest> <QtCore>)
target_link_libraries(unit_tests PRIVATE test_support rapidcheck nlohmann_json::nlohmann_json)
add_dependencies(unit_tests shakedown described)

add_executable(window_tests)
shakedown_sources(window_tests FROM app/window panels PRECOMPILE <QTest> <QtWidgets>)
target_link_libraries(window_tests PRIVATE test_support app)
add_dependencies(window_tests shakedown)

add_executable(benchmarks)
shakedown_sources(benchmarks FROM bench)
target_link_libraries(benchmarks PRIVATE test_support app benchmark::benchmark FastFloat::fast_float ${BULLET_LIBRARIES}
    ${RECAST_LIBRARY})
target_include_directories(benchmarks SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})

# Test code is run once and compiled often.
target_compile_options(unit_tests PRIVATE -O0)
target_compile_options(window_tests PRIVATE -O0)

add_test(NAME unit COMMAND unit_tests)
add_test(NAME window COMMAND xvfb-run -a -s "-screen 0 1920x1080x24" $<TARGET_FILE:window_tests>)

list(GET Qt6Widgets_INCLUDE_DIRS 0 widgets_includes)
cmake_path(REPLACE_FILENAME widgets_includes QtCore OUTPUT_VARIABLE core_includes)
target_compile_definitions(unit_tests PRIVATE QT_WIDGETS_INCLUDES="${widgets_includes}" QT_CORE_INCLUDES="${core_includes}")

add_executable(bounce ${PROJECT_SOURCE_DIR}/examples/bounce/bounce.cpp)
target_link_libraries(bounce PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(bounce PRIVATE -O0)
add_dependencies(unit_tests bounce)

# Loaded into the real program, to refuse its Nth write. It is never instrumented, as the shell and Node load it too.
add_library(failing_disk MODULE preload/failing_disk.cpp)
set_target_properties(failing_disk PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(failing_disk PRIVATE -fno-sanitize=all)
target_link_options(failing_disk PRIVATE -fno-sanitize=all)
add_dependencies(unit_tests failing_disk)

if(SHAKEDOWN_SANITIZE MATCHES fuzzer)
    add_executable(fuzzer fuzz/fuzzer.cpp support/fuzz_targets.cpp)
    target_link_libraries(fuzzer PRIVATE runner Qt6::Core nlohmann_json::nlohmann_json)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzer host)
endif()
