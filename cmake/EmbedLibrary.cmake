# A script: writes the files of graphs/std and shaders/std under ROOT to OUTPUT, as entries of a C++ table.

file(GLOB files "${ROOT}/graphs/std/*" "${ROOT}/shaders/std/*")
set(entries "")
foreach(file IN LISTS files)
    get_filename_component(name "${file}" NAME)
    file(READ "${file}" text)
    string(APPEND entries "{\"${name}\", R\"weft(${text})weft\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "${entries}")
