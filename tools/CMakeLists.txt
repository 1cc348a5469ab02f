find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(weft ${cli_sources})
set_target_properties(weft PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
weft_group_by_folder(weft)
target_include_directories(weft PRIVATE .)
target_link_libraries(weft PRIVATE Weft::weft CLI11::CLI11 spdlog::spdlog nlohmann_json::nlohmann_json)
set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_DEFINITIONS WEFT_VERSION="${PROJECT_VERSION}")
add_custom_command(TARGET weft POST_BUILD COMMAND weft schema > ${PROJECT_BINARY_DIR}/weft.schema.json)

if(WEFT_TESTS)
    add_subdirectory(bench)
    add_subdirectory(host)
endif()

add_subdirectory(viewer)
target_link_libraries(weft PRIVATE weft_viewer)
