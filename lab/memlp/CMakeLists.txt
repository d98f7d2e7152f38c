add_executable(memlp bench.cpp garden.cpp main.cpp play.cpp train.cpp)
target_link_libraries(memlp PRIVATE lab_common neuralengine::authoring)
