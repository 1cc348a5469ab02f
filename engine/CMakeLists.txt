file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)

# std/ is compiled in, so that it is found from any folder, under any prefix and inside any host program.
file(GLOB library CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/graphs/std/* ${PROJECT_SOURCE_DIR}/shaders/std/*)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/library_files.inc)
add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${embedded}
            -P ${PROJECT_SOURCE_DIR}/cmake/EmbedLibrary.cmake
    DEPENDS ${library} ${PROJECT_SOURCE_DIR}/cmake/EmbedLibrary.cmake
    VERBATIM)

add_library(weft_engine STATIC ${sources} ${embedded})
add_library(Weft::weft ALIAS weft_engine)
# A host may itself be a shared object, such as a plug-in, so the code is position-independent. GCC would then
# stop inlining, in case a function is replaced at load time.
set_target_properties(weft_engine PROPERTIES OUTPUT_NAME weft EXPORT_NAME weft POSITION_INDEPENDENT_CODE ON)
target_compile_options(weft_engine PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
weft_group_by_folder(weft_engine)
target_compile_features(weft_engine PUBLIC cxx_std_20)
target_include_directories(weft_engine
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR} ${weft_heif_INCLUDE_DIRS})
target_link_libraries(weft_engine PRIVATE ${WEFT_ENGINE_LIBRARIES})

# glslang is built without RTTI, so UBSan could neither link against nor check its classes.
set_source_files_properties(shader/to_spirv.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-rtti>)

# GCC vectorises these loops only at -O3.
set_source_files_properties(assets/video/yuv.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release,RelWithDebInfo>:-O3>)
# It opens a namespace, which would stay open for the files after it.
set_source_files_properties(gl/executor.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
