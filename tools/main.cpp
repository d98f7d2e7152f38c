#include "command_line.hpp"

int main(int argc, char** argv) { return neuralengine::tools::command_main(argc, argv); }
