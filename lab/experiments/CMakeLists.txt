add_executable(lab
  color_heads.cpp
  main.cpp
  physics.cpp
  studies/design.cpp
  studies/distillation.cpp
  studies/lighting.cpp
  studies/membrane.cpp
  studies/motion.cpp
  studies/texture.cpp
  words/grammar.cpp
  words/sentences.cpp
  words/train_words.cpp)
target_link_libraries(lab PRIVATE lab_common isles_weather isles_reader)
