/* The runtime for C99, and for any language that can call C. Link neuralengine::c.
 * See docs/c-interface.md.
 *
 * Every call that can fail returns a status, and ne_last_error() then says why. No call aborts or
 * throws. A handle is looked up and never followed, so one that is null, freed or of another kind
 * is an error like any other. Any thread may make any call; calls on one handle take turns.
 */
#ifndef NEURALENGINE_NEURALENGINE_H
/** Internal: the include guard. */
#define NEURALENGINE_NEURALENGINE_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming) */
#include <stddef.h>
#include <stdint.h>

/** Internal: marks what the library exports. */
/**@{*/
#if defined(_WIN32) && defined(NEURALENGINE_BUILDING_C)
#define NE_API __declspec(dllexport)
#elif defined(_WIN32)
#define NE_API __declspec(dllimport)
#else
#define NE_API __attribute__((visibility("default")))
#endif
/**@}*/

#ifdef __cplusplus
extern "C" {
#endif

/** Of this header. Functions may be added under one number; nothing else changes. */
#define NE_INTERFACE_VERSION 1

/** How many events an engine keeps until they are taken. */
#define NE_EVENT_QUEUE 1024

/** NE_OK, or the kind of failure. */
typedef int32_t ne_status;

/** The values of ne_status, which are those of the C++ ErrorCode. */
enum ne_status_code {
  NE_OK = 0,            /**< Success. */
  NE_INVALID = 1,       /**< The bytes break a rule of their format. */
  NE_CORRUPT = 2,       /**< The bytes are cut short, or do not match their checksum. */
  NE_NEWER_VERSION = 3, /**< The bytes are from a later release. */
  NE_OVER_LIMIT = 4,    /**< A size is past a stated limit. */
  NE_UNKNOWN_NAME = 5,  /**< No state, control or readout has that name. */
  NE_BAD_VALUE = 6,     /**< A number is not among those that were declared for it. */
  NE_BAD_CALL = 7, /**< A handle, pointer, index or size is wrong, or the call is out of turn. */
  NE_MISMATCH = 8, /**< A save or a replay is from another game, or from other rules. */
  NE_RULES = 9,    /**< A tick would take the state outside its declaration. */
  NE_UNSUPPORTED = 11,  /**< The cartridge cannot do that: it has no picture, or no reset. */
  NE_OUT_OF_MEMORY = 13 /**< Memory or threads ran out. */
};

/** A game's three lists of values. */
enum ne_list {
  NE_STATES = 0,   /**< What the game remembers. */
  NE_CONTROLS = 1, /**< What a tick is given. */
  NE_READOUTS = 2  /**< What a tick reports. */
};

/** What a control is for. */
enum ne_role {
  NE_NO_ROLE = 0, /**< It is a state or a readout. */
  NE_ACTION = 1,  /**< A player's move. */
  NE_RESET = 2,   /**< Starts a new game. */
  NE_PILOT = 3,   /**< Lets the game play for a player. */
  NE_SETTING = 4  /**< Changes the game, as a choice of level does. */
};

/** The order of a pixel's bytes in memory. Alpha is always 255. */
enum ne_format {
  NE_RGBA = 0, /**< Four bytes, red first. */
  NE_BGRA = 1, /**< Four bytes, blue first. */
  NE_RGB = 2   /**< Three bytes. */
};

/** A loaded game. It never changes, and serves any number of the three below. */
typedef struct ne_cartridge ne_cartridge;
/** One running game. */
typedef struct ne_engine ne_engine;
/** What draws a cartridge's picture. */
typedef struct ne_renderer ne_renderer;
/** Many running games of one cartridge, stepped together. */
typedef struct ne_worlds ne_worlds;

/** A failure. Each part of its position is -1 unless it applies. */
typedef struct ne_error {
  int64_t byte;        /**< Where in the bytes, from 0. */
  int64_t tick;        /**< The number that the failed tick would have had. */
  int64_t world;       /**< The first world that stopped. */
  ne_status status;    /**< What the call returned. */
  const char* message; /**< The place and the cause, for people. It is never null. */
} ne_error;

/** What a cartridge holds. Its texts, like all here, are UTF-8 and last until it is freed. */
typedef struct ne_cartridge_info {
  uint64_t rules_fingerprint; /**< The same for cartridges that play alike. */
  uint32_t revision;          /**< With the id, ties saves and replays to the game. */
  uint32_t counts[3];         /**< The length of each ne_list. */
  uint32_t players;           /**< At least 1. */
  uint32_t rule_neurons;      /**< How many neurons the rules have. */
  uint32_t picture_neurons;   /**< How many the picture has. */
  uint32_t proved;            /**< 1 if a check shows float32 exact, and the state closed. */
  uint32_t has_outlines;      /**< 1 if the picture takes the debug switch. */
  float width;                /**< The picture's logical width; 0 if there is no picture. */
  float height;               /**< Its logical height. */
  uint32_t save_size;         /**< Of every save of this game, in bytes. */
  const char* id;             /**< Such as "flappy". */
  const char* title;          /**< For people. */
} ne_cartridge_info;

/** What a cartridge asks of its host, besides a picture and controls. */
typedef struct ne_features {
  uint32_t sounds;       /**< How many voices it has. */
  uint32_t saved_states; /**< How many states are to be kept from one run to the next. */
  uint32_t pixel_art;    /**< 1 if its picture is to be enlarged only by whole numbers. */
} ne_features;

/** A state, a control or a readout. */
typedef struct ne_value_info {
  double step;        /**< Its values are multiples of this; 0 if they need not be. */
  float least;        /**< -FLT_MAX if there is no bound, as for a readout. */
  float most;         /**< FLT_MAX if there is no bound. */
  float initial;      /**< At the start, and for a control at rest. */
  uint32_t role;      /**< An ne_role. */
  uint32_t player;    /**< Whose control it is, from 1; otherwise 0. */
  uint32_t is_event;  /**< 1 for a readout that is 0 unless something happened. */
  uint32_t key_count; /**< How many keys a control names. */
  const char* name;   /**< Unique in its list. */
  const char* label;  /**< For people. */
} ne_value_info;

/** A term of a neuron's sum. */
typedef struct ne_weight {
  uint32_t source;   /**< Values are numbered: the states, the controls, then the neurons. */
  float coefficient; /**< What that value is multiplied by. */
} ne_weight;

/** A neuron of the rules, which is max(0, bias + its terms). */
typedef struct ne_neuron_info {
  float bias;               /**< The constant of its sum. */
  uint32_t weight_count;    /**< How many terms it has. */
  const ne_weight* weights; /**< The terms, which last until the cartridge is freed. */
  const char* part;         /**< The author's scope that made it, or "". */
} ne_neuron_info;

/** How a running game stands. */
typedef struct ne_engine_info {
  uint64_t tick;          /**< How many ticks have run. */
  uint64_t state_hash;    /**< Of the state's values alone; the same on every machine. */
  uint64_t dropped_ticks; /**< Those that ne_engine_advance() left out, so as not to fall behind. */
  uint64_t lost_events;   /**< Those that were pushed out of the queue before they were taken. */
  double speed;           /**< As a multiple of real time. */
  uint32_t paused;        /**< 1 or 0, as are the next three. */
  uint32_t debug;         /**< Whether the picture's outlines are on. */
  uint32_t recording;     /**< Whether the next tick will be recorded. */
  uint32_t replaying;     /**< Whether the next tick comes from a replay. */
} ne_engine_info;

/** Something that happened. */
typedef struct ne_event {
  uint64_t tick;    /**< In which tick, counting the first as 1. */
  uint32_t readout; /**< Its index in NE_READOUTS. */
  float value;      /**< That readout's value, which is 1 for an event of the builder's. */
} ne_event;

/** A buffer of yours to draw into. */
typedef struct ne_image {
  void* pixels;    /**< Its first byte. It needs no alignment. */
  size_t size;     /**< How many bytes it has. Nothing is written past them. */
  int32_t width;   /**< From 1 to 16,384 pixels. */
  int32_t height;  /**< Likewise. */
  int32_t stride;  /**< Bytes from a row to the next: 0 if packed, and negative if the bottom row is
                      first. */
  uint32_t format; /**< An ne_format. */
} ne_image;

/** The library's NE_INTERFACE_VERSION. */
NE_API uint32_t ne_interface_version(void);
/** The latest failure on this thread, until the next one. It is never null. */
NE_API const ne_error* ne_last_error(void);

/** From the bytes of a .cart of any version, which need not outlive it. On failure `*cartridge` is
 * null, as is the handle from each call that creates one. */
NE_API ne_status ne_cartridge_load(const void* bytes, size_t size, ne_cartridge** cartridge);
/** What was made from it goes on working. Like each call that frees, it ignores null. */
NE_API ne_status ne_cartridge_free(ne_cartridge* cartridge);
/** The game's name, its sizes and its picture's. */
NE_API ne_status ne_cartridge_describe(const ne_cartridge* cartridge, ne_cartridge_info* info);
/** Its sounds, its saved state and its kind of picture. */
NE_API ne_status ne_cartridge_features(const ne_cartridge* cartridge, ne_features* features);
/** One entry of an ne_list. */
NE_API ne_status ne_cartridge_value(const ne_cartridge* cartridge, uint32_t list, uint32_t index,
                                    ne_value_info* info);
/** The index of a name in an ne_list. Look a name up once, and use its index every tick. */
NE_API ne_status ne_cartridge_find(const ne_cartridge* cartridge, uint32_t list, const char* name,
                                   uint32_t* index);
/** One of the keys that a control names, such as "Space". */
NE_API ne_status ne_cartridge_key(const ne_cartridge* cartridge, uint32_t control, uint32_t index,
                                  const char** key);
/** The value that a state or a control allows which is nearest to a finite one: for a slider or a
 * stick. */
NE_API ne_status ne_cartridge_nearest(const ne_cartridge* cartridge, uint32_t list, uint32_t index,
                                      double value, float* nearest);
/** One neuron of the rules. */
NE_API ne_status ne_cartridge_neuron(const ne_cartridge* cartridge, uint32_t index,
                                     ne_neuron_info* info);

/** At tick 0, with every value at its initial one. */
NE_API ne_status ne_engine_create(const ne_cartridge* cartridge, ne_engine** engine);
/** Ends the game. */
NE_API ne_status ne_engine_free(ne_engine* engine);
/** The tick, the state's hash, the clock and the tape. */
NE_API ne_status ne_engine_describe(const ne_engine* engine, ne_engine_info* info);
/** Keeps a control at a value until it is released. */
NE_API ne_status ne_engine_hold(ne_engine* engine, uint32_t control, float value);
/** Returns a control to its initial value. */
NE_API ne_status ne_engine_release(ne_engine* engine, uint32_t control);
/** Gives a control a value for the next tick alone, however long that is in coming. */
NE_API ne_status ne_engine_pulse(ne_engine* engine, uint32_t control, float value);
/** Runs ticks now, paused or not. It stops early at an error or at the end of a replay. */
NE_API ne_status ne_engine_step(ne_engine* engine, uint64_t ticks);
/** Runs one tick with exactly these controls, ignoring held and pending input: for rollback. It
 * ends any replay. */
NE_API ne_status ne_engine_step_with(ne_engine* engine, const float* controls, size_t count);
/** Runs the ticks, at 60 a second and at most 8 a call, that so much real time makes due. */
NE_API ne_status ne_engine_advance(ne_engine* engine, double seconds);
/** Stops ne_engine_advance(), or with 0 lets it go on. The picture may show it. */
NE_API ne_status ne_engine_set_paused(ne_engine* engine, int32_t paused);
/** Of ne_engine_advance(), as a multiple of real time: above 0, and at most 4. */
NE_API ne_status ne_engine_set_speed(ne_engine* engine, double speed);
/** Switches the picture's outlines on, or with 0 off. */
NE_API ne_status ne_engine_set_debug(ne_engine* engine, int32_t debug);
/** Copies a whole ne_list: the state, the held controls, or the latest tick's readouts. `count` is
 * its length. */
NE_API ne_status ne_engine_read(const ne_engine* engine, uint32_t list, float* values,
                                size_t count);
/** Changes one value alone, and ends any recording or replay. */
NE_API ne_status ne_engine_set_state(ne_engine* engine, uint32_t state, float value);
/** Takes up to `capacity` events from the queue, oldest first, and sets `*count` to how many.
 * Restoring a save, or starting a replay, empties the queue. */
NE_API ne_status ne_engine_take_events(ne_engine* engine, ne_event* events, size_t capacity,
                                       size_t* count);
/** Every value of the rules in the latest tick, numbered as for ne_weight. `count` is how many
 * there are. */
NE_API ne_status ne_engine_activations(const ne_engine* engine, double* values, size_t count);
/** The tick, the state, the held controls and the pending pulses. `size` is the cartridge's
 * save_size. */
NE_API ne_status ne_engine_save(const ne_engine* engine, void* bytes, size_t size);
/** From a save of this revision of the game. It ends any recording or replay. */
NE_API ne_status ne_engine_restore(ne_engine* engine, const void* bytes, size_t size);
/** Records until so many ticks have run, or the state is set or restored. It is refused while
 * another recording is under way. */
NE_API ne_status ne_engine_start_recording(ne_engine* engine, uint64_t most_ticks);
/** Points to the bytes of a .replay file, which last until the next such call or until the engine
 * is freed. */
NE_API ne_status ne_engine_stop_recording(ne_engine* engine, const void** bytes, size_t* size);
/** Goes to a replay's start; stepping and advancing then play it. It ends paused, and the first
 * tick that is seen to differ from the recording fails. `ticks`, if it is not null, is set to its
 * length. */
NE_API ne_status ne_engine_play(ne_engine* engine, const void* bytes, size_t size, uint64_t* ticks);
/** Writes the next `frames` of the game's sound, each a left and a right sample. Every tick starts
 * the sounds that it asks for. A tick lasts 800 frames, at the default rate of 48,000 a second. */
NE_API ne_status ne_engine_fill_sound(ne_engine* engine, int16_t* samples, size_t frames);
/** In frames a second, from 8,000 to 192,000. */
NE_API ne_status ne_engine_set_sample_rate(ne_engine* engine, int32_t rate);
/** Starts a new game with the saved state that you stored, from any revision of the game. */
NE_API ne_status ne_engine_load_saved_state(ne_engine* engine, const void* stored, size_t size);
/** Sets `*changed` to 1 if live play has changed the saved state since the latest update, and
 * otherwise to 0. */
NE_API ne_status ne_engine_saved_state_changed(const ne_engine* engine, int32_t* changed);
/** Given the bytes that are stored now, or none, points to those to store in their place. They last
 * until the next such call or until the engine is freed. */
NE_API ne_status ne_engine_update_saved_state(ne_engine* engine, const void* stored,
                                              size_t stored_size, const void** bytes, size_t* size);

/** `threads` counts the caller, so that 1 starts none. */
NE_API ne_status ne_renderer_create(const ne_cartridge* cartridge, uint32_t threads,
                                    ne_renderer** renderer);
/** Stops its threads. */
NE_API ne_status ne_renderer_free(ne_renderer* renderer);
/** Fills the whole image with the engine's game, which must have this cartridge's states. */
NE_API ne_status ne_renderer_draw(ne_renderer* renderer, const ne_engine* engine,
                                  const ne_image* image);
/**
 * Gives the same pixels. If this renderer's latest frame was a redraw too, into the same memory
 * with the same shape, it takes the image to be untouched since, and writes only what changes.
 */
NE_API ne_status ne_renderer_redraw(ne_renderer* renderer, const ne_engine* engine,
                                    const ne_image* image);
/** Sets `*changed` to 0 if a frame now would be the same as the latest, and otherwise to 1. */
NE_API ne_status ne_renderer_changed(ne_renderer* renderer, const ne_engine* engine,
                                     int32_t* changed);

/** So many worlds, each with the initial state and controls. `threads` counts the caller. */
NE_API ne_status ne_worlds_create(const ne_cartridge* cartridge, size_t count, uint32_t threads,
                                  ne_worlds** worlds);
/** Their columns go with them. */
NE_API ne_status ne_worlds_free(ne_worlds* worlds);
/** Points to one entry of an ne_list, with a value for each world. It is the worlds' own memory,
 * which never moves: write states and controls there, and read the results. */
NE_API ne_status ne_worlds_column(ne_worlds* worlds, uint32_t list, uint32_t index, float** column);
/** A world whose values are not as declared stops where it is. The rest go on, and the error names
 * the first. */
NE_API ne_status ne_worlds_step(ne_worlds* worlds, uint64_t ticks);
/** One tick with the reset held, for the worlds whose byte of `mask` is not 0. `count` is how many
 * worlds there are. */
NE_API ne_status ne_worlds_reset(ne_worlds* worlds, const uint8_t* mask, size_t count);
/** A frame for each world from `first` on, end to end, as many as the image's size holds. Its
 * stride must be 0. */
NE_API ne_status ne_worlds_draw(ne_worlds* worlds, size_t first, const ne_image* frames);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
