# find_package(Gatun) gives the target Gatun::gatun, and Gatun_LUA_DIR for the Lua module.
get_filename_component(_gatun_home "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(Gatun_LUA_DIR "${_gatun_home}/lua")
if(NOT TARGET Gatun::gatun)
  add_library(Gatun::gatun SHARED IMPORTED)
  set_target_properties(Gatun::gatun PROPERTIES
    IMPORTED_LOCATION "${_gatun_home}/lib/libgatun${CMAKE_SHARED_LIBRARY_SUFFIX}"
    INTERFACE_INCLUDE_DIRECTORIES "${_gatun_home}/include")
endif()
unset(_gatun_home)
