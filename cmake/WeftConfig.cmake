# What find_package(Weft) reads. The library is static, so its own libraries must be found too.
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/WeftTargets.cmake)
