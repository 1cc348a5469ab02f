# libFuzzer targets. They need clang, and a build folder of their own:
#   CXX=clang++ cmake -B build-fuzz -G Ninja -DWEFT_FUZZ=ON -DWEFT_SANITIZE=ON
#   ninja -C build-fuzz graph_fuzz value_fuzz glsl_fuzz import_fuzz optimize_fuzz
#   mkdir corpus && build-fuzz/tests/fuzz/graph_fuzz corpus graphs/std -max_len=4096 -max_total_time=180
option(WEFT_FUZZ "Build the libFuzzer targets" OFF)

set(fuzzers graph_fuzz value_fuzz glsl_fuzz import_fuzz optimize_fuzz)
foreach(fuzzer IN LISTS fuzzers)
    if(WEFT_FUZZ)
        add_executable(${fuzzer} ${fuzzer}.cpp)
        target_link_libraries(${fuzzer} PRIVATE weft_fuzzed)
    else()
        # Compiled but not linked, so that they keep up with the engine.
        add_library(${fuzzer} OBJECT ${fuzzer}.cpp)
        target_link_libraries(${fuzzer} PRIVATE weft_test_support)
    endif()
endforeach()

if(WEFT_FUZZ)
    # Only the stages that need no OpenGL context.
    get_target_property(sources weft_engine SOURCES)
    list(FILTER sources INCLUDE REGEX "/engine/(base|assets|shader|graph|check|import|plan|optimize|platform|runtime)/")
    list(FILTER sources EXCLUDE REGEX "/platform/headless|/runtime/(renderer|inspection|replay)")
    add_library(weft_fuzzed STATIC ${sources} ../support/temp_dir.cpp)
    weft_group_by_folder(weft_fuzzed)
    set_source_files_properties(${PROJECT_SOURCE_DIR}/engine/shader/spirv/to_spirv.cpp PROPERTIES COMPILE_OPTIONS -fno-rtti)
    set_source_files_properties(${PROJECT_SOURCE_DIR}/engine/base/library.cpp PROPERTIES
        OBJECT_DEPENDS ${PROJECT_BINARY_DIR}/engine/library_files.inc SKIP_UNITY_BUILD_INCLUSION ON)
    target_include_directories(weft_fuzzed PUBLIC .. $<TARGET_PROPERTY:weft_engine,INCLUDE_DIRECTORIES>)
    target_link_libraries(weft_fuzzed PUBLIC ${WEFT_ENGINE_LIBRARIES})
    target_compile_options(weft_fuzzed PUBLIC -fsanitize=fuzzer-no-link)
    target_link_options(weft_fuzzed INTERFACE -fsanitize=fuzzer)
endif()
