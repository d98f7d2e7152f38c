/* Plays any cartridge from C: its pilot plays for sixteen seconds, the events are printed, and the
 * last frame is written as a PPM image. Then the recording of it all is played again. */
#include <neuralengine/neuralengine.h>
#include <stdio.h>
#include <stdlib.h>

enum { width = 240, height = 320, frames_a_second = 30, seconds = 16 };

static void check(ne_status status) {
  if (status == NE_OK) return;
  fprintf(stderr, "%s\n", ne_last_error()->message);
  exit(1);
}

static void check_file(int is_right, const char* path) {
  if (is_right) return;
  perror(path);
  exit(1);
}

static ne_cartridge* load(const char* path) {
  FILE* file = fopen(path, "rb");
  check_file(file != NULL && fseek(file, 0, SEEK_END) == 0, path);
  const long size = ftell(file);
  check_file(size >= 0 && fseek(file, 0, SEEK_SET) == 0, path);
  void* bytes = malloc((size_t)size + 1);
  check_file(bytes != NULL && fread(bytes, 1, (size_t)size, file) == (size_t)size, path);
  fclose(file);

  ne_cartridge* cartridge = NULL;
  const ne_status status = ne_cartridge_load(bytes, (size_t)size, &cartridge);
  free(bytes);
  check(status);
  return cartridge;
}

/* For a player, call ne_engine_hold and ne_engine_release as keys go down and up. */
static void engage_pilots(const ne_cartridge* cartridge, ne_engine* engine) {
  ne_cartridge_info game;
  check(ne_cartridge_describe(cartridge, &game));
  for (uint32_t i = 0; i < game.counts[NE_CONTROLS]; ++i) {
    ne_value_info control;
    check(ne_cartridge_value(cartridge, NE_CONTROLS, i, &control));
    if (control.role == NE_PILOT) check(ne_engine_hold(engine, i, 1));
  }
}

/* This is where a game would play its sounds. */
static void print_events(const ne_cartridge* cartridge, ne_engine* engine) {
  ne_event event;
  size_t count = 0;
  while (ne_engine_take_events(engine, &event, 1, &count) == NE_OK && count == 1) {
    ne_value_info readout;
    check(ne_cartridge_value(cartridge, NE_READOUTS, event.readout, &readout));
    printf("tick %llu: %s\n", (unsigned long long)event.tick, readout.name);
  }
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("usage: embed-c GAME.cart\n", stderr);
    return 2;
  }
  ne_cartridge* cartridge = load(argv[1]);
  ne_engine* engine = NULL;
  ne_renderer* renderer = NULL;
  check(ne_engine_create(cartridge, &engine));
  check(ne_renderer_create(cartridge, 1, &renderer));
  static unsigned char pixels[3 * width * height]; /* Yours to upload. */
  const ne_image image = {pixels, sizeof pixels, width, height, 0, NE_RGB};

  engage_pilots(cartridge, engine);
  check(ne_engine_start_recording(engine, 60 * seconds));
  for (int frame = 0; frame < frames_a_second * seconds; ++frame) {
    check(ne_engine_advance(engine, 1.0 / frames_a_second));
    print_events(cartridge, engine);
    check(ne_renderer_draw(renderer, engine, &image));
  }

  FILE* file = fopen("frame.ppm", "wb");
  check_file(file != NULL, "frame.ppm");
  fprintf(file, "P6 %d %d 255\n", width, height);
  check_file(fwrite(pixels, sizeof pixels, 1, file) == 1 && fclose(file) == 0, "frame.ppm");

  /* The last tick of a replay fails unless it ends where the recording did. */
  const void* replay = NULL;
  size_t size = 0;
  uint64_t ticks = 0;
  check(ne_engine_stop_recording(engine, &replay, &size));
  check(ne_engine_play(engine, replay, size, &ticks));
  check(ne_engine_step(engine, ticks));
  printf("Wrote frame.ppm, and replayed %llu ticks\n", (unsigned long long)ticks);

  ne_renderer_free(renderer);
  ne_engine_free(engine);
  ne_cartridge_free(cartridge);
  return 0;
}
