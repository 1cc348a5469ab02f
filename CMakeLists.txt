cmake_minimum_required(VERSION 3.22)
project(Weft VERSION 0.1.0 DESCRIPTION "A data-driven render-graph engine on OpenGL" LANGUAGES C CXX)

option(WEFT_TOOLS "Build the weft command" ${PROJECT_IS_TOP_LEVEL})
option(WEFT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(WEFT_WERROR "Treat compiler warnings as errors" OFF)
option(WEFT_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

include(cmake/BuildSettings.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(engine)
if(WEFT_TOOLS)
    add_subdirectory(tools)
endif()
if(WEFT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
