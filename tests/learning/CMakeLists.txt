add_executable(learning_tests
  ../lab/cup_pong_learned_test.cpp
  files_test.cpp
  gradients_test.cpp
  int8_test.cpp
  ../lab/isles_text_test.cpp
  memlp_files_test.cpp
  memlp_test.cpp
  memlp_threads_test.cpp
  ../lab/parkour_learned_test.cpp
  training_test.cpp)
target_link_libraries(learning_tests PRIVATE 
  cup_pong_learned doctest_main isles_reader neuralengine_support parkour_learned)
target_include_directories(learning_tests PRIVATE ../../learning/src)
target_compile_definitions(learning_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  $<$<TARGET_EXISTS:neuralengine_avx2_arithmetic>:NEURALENGINE_WIDE_ARITHMETIC>)
target_compile_options(learning_tests PRIVATE -O1)
add_dependencies(learning_tests neuralengine_games)
add_test(NAME learning COMMAND learning_tests)

foreach(programs lab learned_worlds)
  add_test(NAME ${programs} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/../lab/${programs}_test.sh"
    "${PROJECT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}/lab/trained")
endforeach()

# For scripts/verify, with all of the code that the threads run built for the sanitizer.
set(memlp ../../learning/src/memlp)
add_executable(thread_tests_memlp EXCLUDE_FROM_ALL memlp_threads_test.cpp
  ${memlp}/files.cpp ${memlp}/learner.cpp ${memlp}/model.cpp ${memlp}/terrain.cpp ${memlp}/../matrix.cpp)
target_include_directories(thread_tests_memlp PRIVATE ../../learning/include)
target_link_libraries(thread_tests_memlp PRIVATE doctest_main neuralengine_support nlohmann_json::nlohmann_json)
target_compile_options(thread_tests_memlp PRIVATE -O1 -fsanitize=thread)
target_link_options(thread_tests_memlp PRIVATE -fsanitize=thread)
