# A project of its own, in C alone. It needs an installed Neural Engine, or a build directory of one.
cmake_minimum_required(VERSION 3.25)
project(embed-c LANGUAGES C)
find_package(neuralengine REQUIRED COMPONENTS c)

add_executable(embed-c main.c)
set_target_properties(embed-c PROPERTIES C_STANDARD 99)
target_link_libraries(embed-c PRIVATE neuralengine::c)
