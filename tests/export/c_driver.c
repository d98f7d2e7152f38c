/* Plays game.h, whose names start with game_. It reads controls from standard input, and writes
 * the state and the readouts after each of TICKS ticks, then the final frame. */
#include <stdio.h>

#include "game.h"

enum { width = 61, height = 47 };

int main(void) {
  static unsigned char frame[3 * width * height];
  float state[game_STATES + 1], controls[game_CONTROLS + 1], readouts[game_READOUTS + 1];
  game_init(state);
  for (int tick = 0; tick < TICKS; ++tick) {
    if (fread(controls, sizeof(float), game_CONTROLS, stdin) != game_CONTROLS) return 1;
    game_step_readouts(state, controls, readouts);
    fwrite(state, sizeof(float), game_STATES, stdout);
    fwrite(readouts, sizeof(float), game_READOUTS, stdout);
  }
#ifdef HAS_PICTURE
  game_render(state, width, height, frame);
#endif
  return fwrite(frame, sizeof frame, 1, stdout) != 1;
}
