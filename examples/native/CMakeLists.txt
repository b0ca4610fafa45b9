cmake_minimum_required(VERSION 3.16)
project(engine CXX)

find_package(Gatun REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LuaJIT REQUIRED IMPORTED_TARGET luajit)

add_executable(engine engine.cpp)
target_link_libraries(engine Gatun::gatun PkgConfig::LuaJIT)
