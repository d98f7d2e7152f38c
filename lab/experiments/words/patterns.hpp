// English for the weather, as patterns for draw_phrase(). Only training reads them.
//
// Four placeholders are filled in afterwards, each with something to which it gives a meaning:
//   +n +a +v +g   weather to start, as a noun, an adjective, a verb or a gerund
//   -n -a -v -g   weather to stop
//   *n *a         a palette to take, as a noun or an adjective;  ~n ~a  one to leave
//   =n =a =v =g   weather to leave as it is
// So each of them needs the patterns NAME_n, NAME_a and so on, for the values that it can have.
#pragma once

#include "grammar.hpp"

namespace lab {

inline const Patterns weather_words = {
    {"snow_n",
     "snow|snow|snow|snow|snowfall|snowflakes|snow flakes|flakes|flurries|snow flurries|"
     "blizzard|snowstorm|snow storm|falling snow|snow showers|winter|winter weather|"
     "snowy weather|snow effect|snow effects|snowing|snow cover|wintry weather|snowflake|"
     "winter wonderland|flurry|wintertime|winter storm|fresh snow|powder snow|white christmas|"
     "snow day|snowy (skies|conditions|vibes)|snow fall|snowfalls|snow flurry|"
     "winter (mode|vibes)|snow mode"},
    {"snow_a", "snowy|snowy|snowy|snowy|wintry|wintery|snow covered|snowing|winter"},
    {"snow_v", "snow"},
    {"snow_g", "snowing"},
    {"rain_n",
     "rain|rain|rain|rain|rain|rainfall|drizzle|downpour|showers|rain shower|raindrops|"
     "rain drops|rainstorm|rain storm|storm|rainy weather|wet weather|rain effect|raining|"
     "monsoon|rain showers|pouring rain|falling rain|shower|deluge|stormy weather|"
     "rainy (skies|conditions|vibes)|rains|rain fall|cloudburst|rain effects|rain mode|storms"},
    {"rain_a", "rainy|rainy|rainy|rainy|wet|drizzly|stormy|raining|showery|rain soaked"},
    {"rain_v", "rain|rain|rain|pour|drizzle|pour with rain|pour down|pour rain"},
    {"rain_g", "raining|raining|pouring|drizzling|pouring with rain|pouring down"},
    {"fog_n",
     "fog|fog|fog|fog|fog|mist|mist|haze|foggy weather|fog effect|fogginess|mistiness|murk|"
     "mists|foggy conditions|fog bank|fog effects|fog mode|misty weather"},
    {"fog_a", "foggy|foggy|foggy|misty|misty|hazy|murky"},
    {"fog_v", "fog|fog up|mist|mist up|(be|get) $fog_a"},
    {"fog_g", "fogging up|being $fog_a|misting up"},
    {"thick_n",
     "[really|very|super|extra] (thick|thick|dense|heavy|deep|thicker|denser|heavier|strong|"
     "maximum|max|full|intense|lots of|a lot of|loads of|tons of|plenty of|thickest) $fog_n|"
     "more $fog_n|$thickly $fog_n|[a] pea (soup|souper) [fog]|"
     "fog as thick as (soup|pea soup|possible|you can)|"
     "(impenetrable|blinding|extreme|soupy|serious|intense) $fog_n|$fog_n so (thick|"
     "dense) [that] i (cant|can barely|can hardly|cannot) see [anything|a thing]"},
    {"thick_a",
     "(very|really|super|extremely|extra|more|heavily|incredibly) $fog_a|foggier|mistier|hazier"},
    {"thick_v", "(be|get) $thick_a"},
    {"thick_g", "getting $thick_a"},
    {"thickly", "thick heavy|thick dense|dense thick|a thick (layer|blanket|wall|bank) of"},
    {"slight",
     "light|light|gentle|soft|thin|slight|faint|mild|subtle|a little|a bit of|a little bit of|"
     "a touch of|a hint of|a light|a gentle|a (thin|light) (layer|veil) of|a tiny bit of|low|"
     "wisps of|a wisp of|a trace of|a dash of|a (soft|faint|thin|slight)|wispy|"
     "a small amount of|ordinary|regular|normal|morning|delicate|just a little|very light"},
    {"strong",
     "heavy|heavy|lots of|a lot of|loads of|tons of|plenty of|more|thick|deep|big|hard|"
     "torrential|steady|intense|a heavy|a proper|a big|a few|a (light|) (dusting|sprinkle) of|"
     "a (blanket|layer) of|huge|massive|raging|full|fluffy|driving|sheets of|buckets of|fierce|"
     "wild|relentless|endless|constant|a flurry of|a shower of|powdery|fat|pelting|a bunch of|"
     "swirling|drifting"},
    {"slightly", "a bit|a little|slightly|a little bit|kind of|somewhat|a tad|lightly"},
    {"nice",
     "nice|lovely|beautiful|pretty|good|calm|quiet|peaceful|cozy|cosy|moody|gorgeous|cold|cool|"
     "chilly|warm|soft|gentle|fresh|magical|dreamy|spooky|eerie|mysterious|dramatic|romantic|"
     "gloomy|crisp|proper|perfect|relaxing|atmospheric|wonderful|creepy|serene|late|sweet|"
     "pleasant|awesome|amazing|stunning|great|fun|little|chill|bleak|silent|still|haunting|"
     "tranquil|lonely|long|brisk|freezing|summer|spring|autumn|festive|fancy|epic|mystical|"
     "ghostly|dreary|miserable|nasty|classic|simple|brilliant|delightful|splendid|glorious"},
};

inline const Patterns palette_words = {
    {"style",
     "palette|palette|colors|colours|color|colour|look|theme|mode|style|lighting|light|vibe|"
     "vibes|feel|mood|atmosphere|scheme|color scheme|colour scheme|color palette|colour palette|"
     "tones|filter|aesthetic|hues|tint|version|setting|shades|tone|hue|coloring|colouring|"
     "visuals|graphics|skin|preset|effect"},
    {"original_n",
     "(original|original|default|normal|regular|usual|standard|natural|classic|plain|ordinary|"
     "old|daytime|day|daylight) $style|daytime|day time|daylight|noon|midday|broad daylight|"
     "(base|starting|initial|first|standard|real|true) $style"},
    {"original_a", "daytime|daylight|noon"},
    {"night_n",
     "night|night|night|night|nighttime|night time|midnight|darkness|nightfall|moonlight|"
     "(night|nighttime|night time|dark|midnight|moonlit|nocturnal) ($style|sky|scene)|"
     "(dark|moonlit|starry|dark blue) night|the (middle|dead) of the night|nite|the dark|"
     "nighttime hours|starlight|after dark|night (skies|hours)|"
     "(pitch black|deep|black|cold dark) night|moonlit"},
    {"night_a",
     "dark|dark|night|night|nighttime|night time|moonlit|midnight|nocturnal|darker|pitch dark"},
    {"sunset_n",
     "sunset|sunset|sunset|sunset|dusk|evening|sundown|twilight|golden hour|"
     "(sunset|dusk|evening|twilight|golden hour) ($style|sky|glow|scene)|"
     "(warm|golden|orange|warm orange|glowing) (sunset|evening|dusk) [glow|$style]|"
     "(warm|golden) (colors|colours|tones|glow|light|palette|lighting)|setting sun|sun set|"
     "sunsets|eventide|(amber|fiery|red|pink|rosy|burning|blazing) (sunset|evening|dusk)|"
     "(sunset|evening) skies"},
    {"sunset_a", "sunset|sunset|dusk|evening|dusky|golden hour|twilight"},
    {"neon_n",
     "neon|neon|neon|(neon|neon|cyberpunk|synthwave|vaporwave|retrowave) [$style]|"
     "[bright|glowing|vivid|electric|retro|cyberpunk|synthwave] neon [lights|glow|$style]|"
     "neon (colors|colours|lighting|glow)|80s (neon|synthwave)|glowing neon|outrun"},
    {"neon_a", "neon|neon|neon|cyberpunk|synthwave|neon lit|glowing neon|vaporwave|bright neon"},
    {"glacier_n",
     "glacier|glacier|(glacier|glacial|ice|icy|arctic|frozen|frosty|polar|ice blue|icy blue|"
     "icy glacier|glacier blue|frozen glacier) $style|(icy|frozen) glacier|"
     "(cold|cool) (blue|icy|ice blue) $style|glaciers $style|glacier blues|icy blues"},
    {"glacier_a", "glacier|icy|glacial|arctic|frozen|frosty|icy blue"},
    {"mono_n", "$mono_a [$style]"},
    {"mono_a",
     "mono|monochrome|black and white|black and white|grayscale|greyscale|black white|noir|"
     "monochromatic|gray scale|grey scale|colorless|colourless|b w|bw|black n white|"
     "blackandwhite|shades of (grey|gray)|film noir|desaturated|b and w"},
};

inline const Patterns clause_words = {
    {"world",
     "it|it|it|it|it|everything|things|the world|the scene|the island|the sky|the level|"
     "the game|this place|the whole (world|scene|thing|island|place)|the islands|the isles|"
     "my world|this|the weather|it all|the landscape|the screen|the view|the environment|"
     "the map|the place|the air|the isle|this world|this island|the scenery|the whole game|"
     "the background|this scene|the entire (world|island|scene)|the skies|the visuals"},
    {"place",
     "the world|the scene|the island|the sky|the level|the game|this place|the islands|"
     "everything|the isles|the ground|the landscape|the platforms|the map|the air|"
     "the whole island|the isle|this [little] island|the floating island|my (island|world)|"
     "the whole (place|world|thing)|the land|the scenery|this world"},
    {"usual_add",
     "add|give me|i want|(id|i would) (like|love|prefer)|(can|could|may) (i|we) (have|get|see)|"
     "turn on|start|bring|show me|lets have|use|how about|i need|enable|bring back|make|restore|"
     "put|id rather have"},
    {"where",
     "(on|over|in|to|across|around|into|onto|all over|above) $place|everywhere|outside|here|"
     "in here|from the sky|all around|out there|(through|throughout) $place|up here|down here|"
     "overhead|around me|on me|all over|into the mix|on top"},
    {"add",
     "$usual_add|add|add|add|add in|give me|give us|show me|bring|bring in|bring on|bring back|"
     "put|put in|put on|turn on|switch on|enable|activate|start|start up|begin|make|create|"
     "summon|throw in|i (want|need)|(id|i would) (like|love)|lets (have|get|see|add|try|do)|"
     "how about|what about|time for|let there be|(can|could|may) (i|we) (have|get|see)|"
     "i (want|wanna) to see|roll in|i wanna see|(id|i would) (like|love) to (see|have)|use|"
     "apply|show|try|do|gimme|there should be|we need|it needs|include|trigger|get|set|send|"
     "unleash|cue|conjure|spawn|i feel like|im in the mood for|hit me with|i wish there was|"
     "go with|fire up|sprinkle|mix in|toss in|stir up|whip up|brew up|call in|call up|kick off|"
     "introduce|generate|produce|render|display|provide|lay down|spread|scatter|cast|unleash|"
     "release|send in|send me|send down|bring me|bring us|get me|conjure up|pump in|slap on|"
     "pop on|flip on|stick on|hello|say hello to|"
     "i (fancy|crave|request|demand|wanna have|could use|could do with|miss|wish for)|"
     "im (craving|after|looking for|feeling)|(we|it|this place) could use|"
     "this (place|island|scene|world|level) needs|its time for|go for|"
     "(can|could|may) (i|we) (try|do|play in|play with)|"
     "(i want|id like|id love|i wanna) to (have|try|watch|play in|play with|experience|feel)|"
     "give it|treat me to|bless us with|any chance of|set up|resume|restart|reenable|re enable|"
     "engage|initiate|i (want|need) to have|wanna see|can there be|there needs to be|"
     "make there be|we want|wed like|i wanna"},
    {"remove",
     "remove|stop|turn off|get rid of|clear|remove|remove|stop|stop|clear|clear away|clear up|"
     "clear out|get rid of|get rid of|turn off|turn off|switch off|shut off|disable|deactivate|"
     "end|cancel|kill|cut|cut out|lose|ditch|take away|take out|take off|hide|delete|erase|halt|"
     "banish|eliminate|undo|do away with|enough with|enough of|im (tired|sick) of|im done with|"
     "ive had enough of|put an end to|wipe out|scrap|quit|cease|pause|nix|dismiss|"
     "ive had it with|im (bored|fed up|sick and tired) (of|with)|im over|say (goodbye|bye) to|"
     "(goodbye|bye|bye bye)|away with|down with|lay off|knock off|call off|shut down|wipe|"
     "wipe away|purge|strip|strip out|chase away|get rid off|toss|dump|axe|forget|forget about|"
     "skip|spare me|i can do without|i could do without|nuke|destroy|terminate|discontinue|drop|"
     "drop|dissipate|exclude|omit|suspend|no thanks to|i (hate|dislike|cant stand|dont like)|"
     "im not a fan of|there is too much of"},
    {"none",
     "no|no|no more|no more|without|without any|zero|enough|thats enough|not any|"
     "i (dont|do not) (want|need) [any|any more|the|this]|"
     "(dont|do not) (add|show|use) [any|the]|i want no|there should be no|lets have no|"
     "lets not have [any]|i no longer (want|need)|no need for|(dont|do not) (want|need) [any]|"
     "theres no need for|(dont|do not) give me [any]|free of|too much|none of (this|that|the)|"
     "never any|we (dont|do not) need [any|the]|i (dont|do not) want to see [any|the]|"
     "(id|i would) rather not have [any|the]|"
     "(id|i would) (rather|prefer to) (play|go|be|do) without [the|any]|"
     "there (shouldnt|should not) be [any]|(id|i would) (like|prefer) no"},
    {"the",
     "the|the|the|the||this|that|all the|all this|all that|all|all of the|any|those|these|"
     "this (annoying|awful|horrible|stupid|damn|darn|silly|endless|dreadful|blasted|pesky)|"
     "all those|that (annoying|awful|horrible)"},
    {"some",
     "|||some|some|a|the|a $nice|some $nice|$nice|those|that|some of that|some of those|more"},
    {"set",
     "(switch|change|go|set|swap|shift|move|turn|flip|jump|skip|transition|fade|go back|"
     "switch back|change back|return|switch over|fast forward) to|(switch|change|set|turn|put|"
     "shift|swap|convert|transform) ($world|the $style|the time [of day]) [back] (to|to|into)|"
     "set the $style (as|to)|(paint|bathe|show|render|color|colour|put|wash|draw) $world in|"
     "make $world (look|feel) like|give $world|take me to|select|choose|pick|i prefer|load|"
     "(recolor|recolour|repaint|dress|light|tint|drench|cast|redo|do|drape) $world in|"
     "(advance|roll|cut|head|hop|toggle|revert|reset|get back|move on|progress) to|"
     "make $world glow (like|with|in)|(can we|lets|i want to|i wanna) play (at|in)|"
     "change $style to|(switch|change|set) (palette|theme|colors|colours|time) to|"
     "i want to see $world (at|in)|show me $world (at|in)|(set|put) $world (at|in)|"
     "make the $style|enter|go into|go full|give everything|its time for|apply the|"
     "i like it better in|$style"},
    {"make",
     "make $world|make $world|make it|make it|"
     "(make|have) $world (look|be|feel|go|get|turn|become)|turn $world|"
     "(i (want|need)|(id|i would) like) $world [to (be|look|feel)]|let $world (be|get)|"
     "$world should (be|look)|(can|could) $world (be|look)|go|get $world|make it all|"
     "make it nice and|i wish it (was|were)|paint $world|lets go|render $world|"
     "(color|colour|recolor|recolour) $world|(can|could) we go|i (want|need) it to get|"
     "keep $world|let everything go|have it|set it|it (needs|has|ought) to be|make sure its|"
     "its gotta be|i wanna go|get|turn|be"},
    {"let",
     "make it|make it|let it|let it|have it|i want it to|(id|i would) like it to|it should|"
     "(can|could) it|get it to|make the sky|i need it to|i wish it would|time to|start to|"
     "(make|let|have) it (start|begin) to|let the sky|(id|i would) love it to|allow it to|"
     "cause it to|i wanna see it|(i want|id like) to see it|(can|could) it (start|begin) to|"
     "make it|let the (sky|skies|clouds)|get the sky to|it (needs|has|ought) to|may it"},
    {"adjectives", "+a|+a|+a|+a [and] +a|$nice [and] +a|+a [and] $nice|+a +a and +a"},
    {"nouns_on",
     "+n|+n|+n|+n|+n and [some] +n|+n and +n|+n +n [and] +n|both +n and +n|+n (with|plus) +n|"
     "+n (mixed with|along with|together with|through|alongside|on top of|as well as|amid|"
     "in the|in) +n|a mix of +n and +n"},
    {"nouns_off",
     "-n|-n|-n|-n|-n and [the] -n|-n -n and -n|both [the] -n and [the] -n|-n and -n and -n"},
    {"nouns_none", "-n|-n|-n|-n|-n|-n (or|nor|and) -n|-n -n (or|and) -n|-n or -n or -n"},
    {"at",
     "at|at|at|in|in the|during|during the|under|under the|with|with a|with the|on a|under a|by|"
     "against a|in a|beneath a|under|amid|amid the|in front of a|across a|on an|lit by|"
     "bathed in|set (in|at|against)|over a|together with|along with"},
    {"scene",
     "[$nice] $adjectives *n|[$nice] $adjectives *n|$nouns_on $at [$nice] *n|$nouns_on at *n|"
     "[$nice] *n with [some|a] $nouns_on|*n [and|plus] +n|+n [and] *n|*a [and] $adjectives [*n]|"
     "(*n|$adjectives *n) (without|with no|without any|minus the|but no|and no) $nouns_none|"
     "$adjectives *n with $nouns_on|"
     "(*a|$adjectives) (world|island|scene|sky|skies|landscape|place)|$adjectives weather|"
     "+n falling $at *n|*n in the +n|*a (world|island|scene) with $nouns_on|"
     "$adjectives (day|day|morning|afternoon)|[$nice] $adjectives day|(*a (world|island|scene|"
     "sky)|*n) (wrapped|covered|shrouded|blanketed|drenched|soaked|veiled|cloaked|lost|hidden|"
     "buried|bathed) (in|by|with|under) [a] +n|"
     "*n (through|behind|full of|filled with|featuring|w|along with) [a] $nouns_on|-n free *n|"
     "*n (without|no) -n (or|and) -n|*n with +n (but no|and no|without|no) -n|"
     "*n with no $nouns_none|+n (drifts|drifting|falls|falling|pouring|swirling|"
     "rolling) (through|across|into|in) the *n|+n (falls|pours down|pours|hangs|drifts|settles|"
     "falling) (on|over|across) a [$nice] *a (island|world|scene|landscape)|+n (falls|"
     "pours down|pours|hangs|drifts|settles|falling) (on|over|"
     "across) a [$nice] [floating] (island|world|scene|landscape)|*n +n +n|"
     "*n +n +n (and no|no|without) -n|*n +n and +n"},
    {"start",
     "$add [some|some|the|a] $nouns_on|$let +v|$nouns_on|$make $adjectives|"
     "$add $some $nouns_on [$where]|$add $some $nouns_on|$add $some $nouns_on|[$some] $nouns_on|"
     "$let +v [hard|heavily|a bit|a little|lightly|gently|again|harder|softly|a lot|more|"
     "$where]|$make $adjectives|$make $adjectives|$adjectives|"
     "[turn|switch|put] [the] $nouns_on [back] on|(start|begin|keep it|make it start|get it|"
     "have it|i want it|it should be|let it start|have it start) +g|(cover|blanket|fill|shroud|"
     "wrap|soak|drench|bury|dust|coat|envelop|surround|cloak) $place (in|with) [a] +n|(let|make|"
     "have) [the|some|a] +n (fall|come down|roll in|start|begin|come back|appear|return|settle|"
     "drift in|come|start falling|creep in|descend|drift down|pour down) [$where]|"
     "bring [the|some] +n (back|in)|(set|change|switch) [the] weather to (+n|+a)|"
     "set [the] +n to on|"
     "[$add] [some] +n (falling|coming down|rolling in|drifting down) [$where]|"
     "(switch|change) to +n|+n (would be|sounds) (nice|great|good|lovely)|+n (enabled|time)|"
     "weather +n|$let +v and +v|(drape|lay|spread|pull|throw|cast|scatter|sprinkle) [a|"
     "some] +n (over|across|on|around) $place|+n yes|yes to +n|+n is what i (want|need)|"
     "(id|i would) (like|love) it if it (was|were) (+a|+g)|i (miss|want) the +n [bring it] back|"
     "(any chance of|how about|what about) (turning on|adding|starting|bringing) [the|some] +n|"
     "(get|have) [some|the] +n going|$let +v (over|on|across) $place|"
     "(i want|id like) [some] +n to (fall|start|come|appear|roll in|come down)|"
     "turn (the|some) +n on|+n (true|yes please|1)|mix [some] +n with [a|some] +n|"
     "(how about|what about|try) making it (+v|+a)|(i want|id like) it (+a|+g)|"
     "(make|let) +n happen|(let the|may the) +n (begin|commence|loose|flow|swirl|drift|pour|"
     "settle in|creep|gather|build)|(toggle|flip) [the] +n on|"
     "(its|it is|it starts|it begins|it has started|its started) +g|it (begins|starts) to +v|[a|"
     "the] +n (falls|fall|hangs|rolls in|covers $place|pours|pours down|drifts|drifts in|"
     "settles|begins|starts|is falling|has started|fills the air|blankets $place|creeps in|"
     "comes down|descends|returns|arrives|swirls) [(on|over|across) $place]|"
     "(its|it is) $adjectives|i miss the +n (can i have it back|bring it back)"},
    {"stop",
     "$remove $the $nouns_off|$remove $the $nouns_off|$remove $the $nouns_off [from $place]|"
     "$none $nouns_none [anymore|any more|at all]|$none $nouns_none|"
     "[turn|switch|shut|take] [the] $nouns_off [back] off|(make|let|"
     "have) [all] the $nouns_off (stop|go away|disappear|end|vanish|go|clear|lift|melt|cease|"
     "stop falling|clear up|fade|fade away|melt away|die down|dry up)|(stop|quit|make it stop|"
     "no more|have it stop|stop it|let it stop|i want it to stop|it should stop|stop it from|"
     "it can stop) -g|(take|clear|send|blow|melt|wash|sweep) the -n away|"
     "(dont|do not) (let it|make it) -v [anymore]|"
     "i (dont|do not) want it to (-v|be -a) [anymore]|[make it|it should] not [be] -a [anymore]|"
     "[the] -n (can|should|must|has to|needs to) (stop|go|end|go away)|"
     "-n (be gone|begone|go away|stop|disabled)|set [the] -n to (off|zero|none)|"
     "neither -n nor -n|(lift|melt|dispel|disperse|thaw|burn off|dry up) [all] the -n|"
     "i (want|need) the -n (gone|off|to stop|to go away|removed|to end)|make it no longer -a|"
     "-n -n go away|(get|take) (this|the|that|all this) -n (out of here|outta here|"
     "out of my (way|face|sight)|out|off (my|the) screen)|-n free|make it -n free|-n no|"
     "no to -n|-n (false|0|none)|the -n is (too much|annoying|distracting|boring|getting old|"
     "in the way|too heavy) [so] [please] (turn it off|stop it|remove it|make it stop|"
     "get rid of it|clear it)|its (-g|too -a) [so] make it stop|(toggle|flip) [the] -n off|"
     "(id|i would) like (the -n to stop|it to stop -g|it without -n)|"
     "i wish (the -n would (stop|go away|end)|it would stop -g)|(how about|what about|"
     "any chance of|try) (stopping|removing|turning off|clearing|losing|ending) the -n|"
     "tell the -n to (stop|go away)|(can|could) the -n (stop|go away|end|go)|"
     "bring the -n to (an end|a stop|a halt)|(let|make) the -n (subside|dissipate|let up|"
     "ease off|pass|disperse|clear away|clear out|quit|stop completely)|no -g|"
     "rid $place of [the|all] -n|(clear|free) $place of [the|all] -n|(stop|quit) with the -n|"
     "-n -n go away come again (another|some other) day|(thats enough|im (sick|tired) of the|"
     "enough|i dont like the|i hate the|there is too much) -n (turn it off|switch it off|"
     "stop it|make it stop|get rid of it|remove it|take it away|make it go away)|"
     "it (shouldnt|should not|mustnt|must not) (be -g|-v|be -a)|the -n (has stopped|stops|lifts|"
     "has lifted|clears|has cleared|ends|is over|is gone|melts|has melted|fades|disappears|"
     "goes away|has ended|dies down)|it (stops|has stopped|isnt|is not|is no longer) -g|"
     "i (dont|do not) want it -g"},
    {"recolor",
     "$make *a|$set [the] *n|$add [the|a] *n|*n|$set [a|the] [$nice] *n|$set *n|$set [the] *n|"
     "$add [a|the|some] [$nice] *n|$add [a|the] *n|$make *a|$make *a|make it [a] *n|"
     "[a|the] [$nice] *n|*n|*a|[turn|switch] [the] *n on|(palette|theme|mode) *a|"
     "*n (would be|sounds) (nice|great|good|lovely)|back to [the] *n|make the $style *a|(like|"
     "make it [look] like) [a|an] [old] *a (movie|film|photo|photograph|picture|painting|"
     "postcard|sign)|(i want|id like) $world (in|at) *n|i want it to be *n|"
     "(it should be|let it be) *n|*n it is|*n is what i want|(in|at) *n|"
     "(palette|theme|$style) [to] *n|turn on [the] *n|(bring|get) [the] *n back|"
     "(go|going) with *n|everything (in|at) *n|"
     "(its|it is|everything is|the world is|the sky is) (*a|*n)|"
     "*n (has fallen|falls|arrives|begins|is here|has come)"},
    {"uncolor",
     "$remove [the|this] ~n|no [more] ~n|[turn|switch] [the] ~n off|"
     "(exit|leave|get out of) [the] ~n|(restore|reset|revert|bring back) [the] [original|"
     "default|normal] (palette|colors|colours|lighting|theme)|(reset|restore|revert|set|put|"
     "change|switch|turn|return) the (palette|colors|colours|lighting|"
     "theme) [back] to [the] (normal|default|original)|(palette|colors|colours) back to normal|"
     "palette (original|default)|(the|give me the|i want the|bring back the|use the) (colors|"
     "colours|palette) (we started with|from (before|the start|the beginning)|it had at (first|"
     "the start))|bring [the] (color|colour|colors|colours) back|"
     "(make it|back to|$set) (day|morning|afternoon|full color|full colour|color|colour)|day|"
     "(make|turn) the (colors|colours|palette) normal [again]|(remove|turn off|undo|clear|"
     "reset) the (palette|filter|tint|color filter|colour filter|theme)|(i liked|i prefer|"
     "i preferred) the (original|old|normal|default) $style [better] [go back to it]|"
     "(undo|reset) the (color|colour|palette) (change|changes)|i miss the (original|old|normal|"
     "default) $style [can i have (them|it) back|bring (them|it) back]|(restore|bring back|"
     "reset to|revert to|return to) the (usual|original|default|normal|standard|regular) $style"},
    {"describe",
     "[a|a|the] $scene|$scene|$scene|($add|$set|make it|make it) [a|a|some] $scene|"
     "$make (*a and $adjectives|$adjectives and *a|*a with [some] $nouns_on|$adjectives at *n|"
     "*a but not -a)|$let +v $at *n|(start|have it) +g $at *n|+g at *n|$make +a but not -a"},
    {"swap",
     "(replace|swap|switch|trade|exchange|change|swap out) [the] -n (with|for|to) [some|a] +n|"
     "(turn|change|convert|transform) the -n (into|to) [a] +n|"
     "[$add] +n (instead of|rather than|in place of|not) [the] -n|"
     "(switch|change|go) from -n to +n|instead of [the] -n ($add +n|$let +v|+n)|"
     "$let +v instead of -v|(switch|change|go) from ~n to *n|*n (instead of|rather than|not) ~n|"
     "(turn|change) [the] ~n (into|to) *n|(replace|swap) [the] ~n (with|for) *n|"
     "no -n (just|only|but) +n|not -n but +n|[$add] +n (without|with no) [the|any] -n|"
     "let the -n (give way to|turn (to|into)|become|change to) +n|not ~n *n|"
     "(make|have) the -n (become|turn into|turn to) +n|"
     "$add +n (but not|but no|and not|minus the) -n|$let +v (not|but not|rather than) -v|"
     "$make +a (instead of|rather than|not) -a|$make *a (instead of|rather than|not) ~a|"
     "(out with|goodbye) [the] -n [and] (in with|hello) [the] +n|-n off +n on|+n on -n off|"
     "+n yes -n no|the -n (turns|changes|gives way) (to|into) +n|"
     "(id|i would) rather have +n than -n|(id|i would) rather have *n than ~n|"
     "i prefer +n (to|over) -n|(replace|swap) [the] -n and [the] -n (with|for) [a|some] +n|"
     "(replace|swap) [the] -n (with|for) +n and +n"},
    {"keep",
     "keep the (=n|$style|weather) [as it is|the same|going|on|as is]|"
     "leave the (=n|$style|weather) [alone|as it is|on|as is|unchanged|the same]|"
     "(dont|do not|never) (change|touch|stop|remove|turn off|clear) the (=n|$style|weather)|"
     "(keep|leave) (everything else|the rest) [the same|as it is|alone]|(dont|do not) stop =g|"
     "(without|while not) (changing|touching) (the (=n|$style|weather)|anything else)|"
     "(change|touch) nothing else|"
     "(keep|leave) (the|my) (colors|colours|palette|current palette|current weather)|"
     "the =n can stay|let the =n (stay|be|continue)|keeping the =n"},
    {"clear",
     "clear (sky|skies|weather)|$remove [the|all|all the|all of the] [bad] weather [effects]|"
     "no [more] weather [effects]|$add [a|some] (clear|calm|fair|dry) (sky|skies|weather)|"
     "(clear|clear up) (the sky|the skies|up)|make (it|the sky|the weather|the skies) clear|"
     "[turn|switch] [all] [the] weather [effects] off|reset the weather|"
     "(turn off|remove|stop|disable|clear|kill) (every|all|any) weather [effect|effects]|"
     "make the weather (stop|go away)|(nice|good|normal|default|calm|fair|clear) weather|"
     "weather back to normal|(dry|clear) (it|things|everything) up|"
     "let the (sky|skies|weather) clear [up]|no weather at all|"
     "(cloudless|clear blue) (sky|skies)"},
    {"clear_scene",
     "[$add|make it|$set] [a] [$nice] (clear|cloudless) [$nice] *n|"
     "*n with (clear skies|a clear sky|no weather)"},
    {"sunny",
     "[$add|make it] [a] [$nice] [bright|clear] sunny [day|weather|morning|afternoon]|"
     "$make [bright and] sunny|[$add] [the|some] sunshine|(bring out|bring back) the sun|"
     "let the sun (shine|come out)"},
    {"reset",
     "[$add|restore|$set|back to] [the] (original|default|normal) (world|world|scene|settings|"
     "state|island)|[go|get|change it|put it|put everything|set everything|turn it|switch|"
     "everything|take it|bring it|change everything|set it|bring everything] back to (normal|"
     "default|the original|how it was|the default|the way it was)|(reset|restore|revert|undo|"
     "clear) (everything|it all|all|all changes|all effects|all the changes|all settings)|"
     "(reset|restore|revert|return) [everything|the world|the scene|it] to [the] (normal|"
     "default|original|defaults)|(reset|restore) the (world|scene)|make (it|everything) normal|"
     "original|restore [the] (defaults|original)|(remove|turn off) all [the] effects|"
     "turn everything off|reset (the weather and [the] (colors|colours|palette)|the (colors|"
     "colours|palette) and [the] weather)|(i want|put|make) (the world|everything|it|"
     "things) [back] (how|the way|like|as) (it|they) (was|were) [at the start|before|originally|"
     "at first|in the beginning]|(original|default|normal) (weather and (colors|colours|"
     "palette)|(colors|colours|palette) and weather)|"
     "undo (all|all of) (my|the|those) (changes|edits)|(factory|default) settings|"
     "everything (normal|default|original|off)|vanilla world|no effects|"
     "back to (basics|defaults)|reset to defaults|reset all weather and (colors|colours)|"
     "restore the world to how it was"},
    {"sun_sets",
     "(let|make|have) the sun (set|go down)|"
     "(i want to|id like to|lets|let me) (watch|see) the sun (set|go down|setting)|"
     "let the sun sink [low]|the sun (should|can) (set|go down)|(set|lower) the sun|"
     "the sun (sets|is setting|goes down|is going down|has set)"},
    {"night_falls",
     "(let|make|have) [the] (night|darkness) (fall|come)|darken $place|"
     "[turn the] lights (off|out)|turn (off|out) the lights|"
     "(bring out|let me see|show me) the (moon|stars and moon)|let it get dark|"
     "(kill|dim|cut) the lights|plunge $place into darkness|let night (descend|arrive|begin)|"
     "(make|let) it (go|get) dark [outside]"},
    {"colors_drain",
     "(remove|drain|take away|take out) [all] the (color|colour)|no (color|colour)|"
     "desaturate $world|[fully] desaturate [it]|(strip|suck|drain|take) [all] the (color|colour|"
     "colors|colours) (out|away|out of $place|from $place)|no (colors|colours)|"
     "without (color|colour)|turn off [the] (color|colour)"},
    {"fog_thickens",
     "make the $fog_n [much|really|a lot|very|even|a bit] (thicker|denser|heavier|thick|dense|"
     "heavy|stronger)|(thicken|increase|intensify|boost|max out|thicken up) the $fog_n|"
     "set [the] $fog_n to (thick|heavy|dense|high|max|maximum)|$fog_n (thick|heavy|dense)|"
     "(crank|turn|pump|ramp|dial) the $fog_n [all the way] up|"
     "(crank|turn|pump|ramp|dial) up the $fog_n|$fog_n (to|at) (max|maximum|the max|full)|"
     "$fog_n (level|) 2|make the $fog_n as thick as (possible|you can|soup)|"
     "$fog_n you could cut with a knife|"
     "(thick|dense|heavy) $fog_n (instead of|rather than|not) (light|thin) [$fog_n]|(turn|"
     "change|upgrade|make) the (light|thin) $fog_n (into|to) [a] (thick|dense|heavy) $fog_n|"
     "the $fog_n (thickens|gets thicker|grows thicker)"},
    {"fog_thins",
     "make the $fog_n [much|a bit|a little] (thinner|lighter|light|thin|softer)|"
     "(thin|lighten|thin out) the $fog_n|(thinner|lighter) $fog_n|"
     "set [the] $fog_n to (light|low|thin)|"
     "[$add] [some] $fog_n but not too (thick|much|dense|heavy)|"
     "(light|thin) $fog_n (instead of|rather than|not) (thick|dense|heavy) [$fog_n]|"
     "$fog_n (light|thin|low)|$fog_n level 1|(ease|tone) the $fog_n down to light|"
     "nothing too thick just [a] [light] $fog_n|(turn|change|reduce|thin) the (thick|dense|"
     "heavy) $fog_n (into|to) [a] (light|thin) $fog_n|the $fog_n (thins|gets thinner)"},
};

inline const Patterns other_words = {
    {"opener",
     "please|please|(can|could|would|will) you [please|kindly|maybe|just|possibly]|hey|hi|hello|"
     "ok|okay|now|kindly|just|um|so|alright|all right|actually|maybe|well|yo|hmm|hey there|"
     "hi there|pretty please|(id|i would) (like|love) you to|i (want|need) you to|"
     "if you (could|dont mind|can|would|please|wouldnt mind)|go ahead and|"
     "would you be so kind as to|be a dear and|do me a (favor|favour) and|excuse me|sorry|"
     "is it possible to|would it be possible to|do you think you could|i wonder if you could|"
     "i was wondering if you could|any chance you could|why dont (you|we)|lets|"
     "(can|could|shall) we|"
     "(id|i would) (appreciate it|be grateful|love it|like it) if you [could|would]|"
     "it would be (nice|great) if you could|hey (computer|game|friend|buddy)|yes|yeah|oh|pls|"
     "plz|next|first|quick|thanks|time to|dear computer|good morning|good evening|i think|"
     "how about (we|you)|try to|when you (can|get a chance|have a moment)|u|can u|could u|"
     "(this|the) game is (great|fun|awesome|cool|nice|lovely)|i love this game|nice|cool|great|"
     "awesome|perfect|lol|haha|ugh|wow|omg|bro|dude|right|listen|look|sure|fine|anyway|also|and|"
     "perhaps|honestly|seriously|for fun|if possible|if its not too much trouble|"
     "if you have (time|a moment|a second)|would you be able to|are you able to|might you|"
     "may i ask you to|(i ask|i beg|im asking) you to|could i (ask|trouble|get) you to|"
     "be so (kind|good) as to|i cant see (a thing|anything)|im bored|this is boring|"
     "one more thing|on second thought|you know what|wait|greetings|dear game|howdy|hiya|"
     "pardon me|sorry to bother you [but]|good (afternoon|day)|make sure to|feel free to|"
     "be sure to|help me|for a change|this time|right now|i guess|i said|cmon|come on|why not|"
     "would you care to|id be (grateful|happy|glad|delighted) if you (could|would)|"
     "id really (like|love) you to"},
    {"closer",
     "please|please|please|thanks|thank you|now|right now|for me|for us|again|too|as well|also|"
     "instead|pls|plz|thanks a lot|thank you (very|so) much|many thanks|thanks so much|cheers|"
     "if you (can|could|dont mind|would|please)|(would|will|could|can) you|ok|okay|right away|"
     "immediately|already|for now|for a (while|bit|change|moment)|if possible|"
     "if thats (ok|okay|alright)|thx|ty|kindly|at once|quickly|this time|though|then|my friend|"
     "buddy|mate|pretty please|much appreciated|id appreciate it|thanks in advance|"
     "at the same time|together|today|lol|haha|bro|dude|man|pal|sir|friend|dear|love|yeah|yes|"
     "asap|pronto|real quick|for fun|tonight|thank you kindly|"
     "if you (like|want|wouldnt mind|have time|get a chance)|if its not too much trouble|"
     "when you (can|get a chance|have a moment|have time)|whenever you can|"
     "that would be (great|nice|lovely|awesome|perfect)|i would be grateful|thank u|tysm|"
     "thanks a (bunch|million)|ta|pretty please|for good|once more|one more time|straight away|"
     "from now on|this instant|i guess|i think|maybe|perhaps|at last|finally|to set the mood|"
     "for atmosphere|youre the best|i appreciate it|thanks again|and thats it|only"},
    {"filler",
     "just|please|now|also|the|a|some|maybe|all|kindly|then|simply|completely|totally|entirely|"
     "an|only|really|actually|fully|like|that|right|perhaps|quickly|very|absolutely|definitely"},
    {"joiner",
     "and|and|and|and||||then|and then|but|and also|plus|also|and now|while youre at it|"
     "after that|but also|as well as|while|as|with|so|yet|and finally|and maybe|oh and|"
     "and please|followed by|but please"},
    {"mind",
     "(would|do) you mind (making it (+v|+a|*a)|(adding|turning on|starting|bringing) [some|"
     "the] +n|(stopping|removing|clearing|turning off|getting rid of) the $nouns_off|"
     "turning the -n off|(switching|changing|going) [it] to [the] *n|letting it +v)"},
    {"thing",
     "the game|the island|the level|the platforms|the ground|the sky|the map|the screen|"
     "the view|the player|the camera|the music|the sound|the score|the crystals|a platform|"
     "a crystal|the time|the clock|me|my game|the islands|the wind|the clouds|gravity|the lava|"
     "a tree|a house"},
    {"quality",
     "$nice|bigger|smaller|faster|slower|higher|harder|easier|better|different|red|green|blue|"
     "purple|pink|black|white|orange|golden|gray|grey|big|full|deep|heavy|light|hard|thick|"
     "electric|bright|retro"},
    {"unclear",
     "($remove|$add|move|jump to|restart|reset|change|pause|rotate|save|turn|make) $thing|"
     "make ($thing|it|everything) $quality|make the (snow|rain|snowflakes|flakes|"
     "raindrops) (bigger|smaller|faster|slower|red|green|blue|purple|pink|black|orange|golden|"
     "go up|fall up|fall faster|fall slower)|"
     "(red|green|blue|purple|pink|black|orange|golden) (=n|palette|sky|world|colors)|$nice|$add|"
     "$remove|$remove (it|that|this)|turn it (off|on|up|down)|do (it|something|that again)|"
     "change (it|something|the weather|the $style|the time)|jump|go (up|down|back|left|right)|"
     "make it|more|less|no|undo|something $nice|surprise me|[$add] [some|$nice] weather|"
     "(less|reduce the|turn down the) =n|make it less (snowy|rainy|foggy|dark)|toggle [the] =n|"
     "[$add] (=n or =n|either =n or =n|~n or ~n|=n or not|=n or no =n)|"
     "(maybe|maybe not) =n (maybe not|or maybe =n)|make (the player|me|the crystals|"
     "the platforms|the camera) (jump|fall|stop|go away|disappear|move|~a)|"
     "(turn|change) (the player|me|the crystals) into =n|"
     "make it rain (crystals|platforms|lava|ice|fire)|[$add] (a snow (level|platform|house|"
     "game)|rain (sound|music|clouds)|a ~a (tree|house|platform|crystal|player))|"
     "[$add] =n (when|if|after|until|unless) (i|you|the player) (jump|fall|move|stop|score)|"
     "[$add] =n (later|tomorrow|on the left|on the right|on one platform|in a minute|"
     "every minute)|(put|place|add|build|spawn|create|make|drop) a [big|huge|little] (glacier|"
     "neon sign|snowflake|sun|moon|storm cloud|snow house) (in the middle of|next to|behind|"
     "under|on top of) $thing|(light|thin) fog and (thick|dense) fog [together]|"
     "(thick|dense) fog and (light|thin) fog|no weather [at all] (with|but|and) [heavy] =n|"
     "~n and [the] (original|default|normal) $style|(night and day|day and night)|"
     "make (only|just) (the player|the crystals|the platforms|the clouds|one platform) ~a|"
     "[$add] =n for (a minute|one minute|1 minute|2 minutes)|(not|never) not =n|"
     "[the] =n (hurts|kills|slows) (me|the player)|make the =n (hurt|kill|slow) (me|the player)|"
     "[$add] =n (only|just) (on|over|around) (the player|one platform|the crystals|the left|"
     "the right)|(half|part of) (the island|the sky|the screen) (~a|snowy|rainy|foggy)|"
     "[$add] (stars|the moon|clouds|wind|a (movie|film|picture|photo|sign|city)|christmas|"
     "summer|spring|autumn)|"
     "make it (summer|spring|autumn|christmas|brighter|warmer|colder|less dark)|"
     "(start|play) (over|the game|a new game)|(stop|end|quit) playing|$add a (neon|snow|rain|"
     "fog|glacier|night|sunset) (sign|city|house|platform|player|tree|crystal|level)"},
    {"topic", "[the|the|this|any|some|a] (=n|=n|~n)|=n (at|during the|with) ~n"},
    {"condition",
     "=g|~a|=a|=a|~n|(going|about|supposed|likely|meant|due) to (=v|=v|be =a|be ~a|stop =g)"},
    {"question",
     "[$ask] (is|was|isnt|wasnt) (it|this|that|the sky|the island|the world|the game) "
     "[still|already|really|always|ever|currently] $condition "
     "[yet|now|outside|here|soon|later|again]|"
     "[$ask] (will|does|did|doesnt|didnt|wont|has|might) it [ever|always|really|still] "
     "(=v|=v|stop =g|start =g|be =a|get ~a) [here|soon|later|today|tonight|often|again]|"
     "[$ask] (is|was|isnt|will|does|did|has) $topic [still|ever] "
     "(on|off|real|working|there|falling|"
     "stop|end|start|coming|work|look $nice|look good|enabled|possible|available|the default|over)|"
     "[$ask] (is|was|are|isnt) there $topic [here|now|today|in this game]|"
     "(what|which|whats|where|wheres|who|whose) [is|was|made|likes|added|happened to] $topic|"
     "(how much|how many|how long|how heavy|which|what|what kind of) (=n|~n|$style) "
     "(is there|is it|is this|is on|do you have|are there|can i (have|use|get))|"
     "how (do|can|would|should) (i|you|we) ($add|$remove|$set) $topic|"
     "(should|shouldnt) (i|we) ($add|$remove) $topic|what (if|happens if|happens when) it is "
     "$condition|"
     "(do|did|have|dont) you (like|love|know|remember|think about|ever see|seen|enjoy) $topic|"
     "do you think it (is $condition|will =v)|i wonder (if|whether|why|when) it (is "
     "$condition|will =v)|"
     "(tell me|can you tell me|do you know|check) (if|whether|why|when) it (is $condition|will =v)|"
     "why (did|do|would) you ($add|$remove) $topic|what does $topic (do|mean|look like)"},
    {"ask", "why|why|when|where|how|how long|how come|since when"},
    {"remark",
     "$topic (is|was|looks|looked|seems|feels) [so|too|really|very] ($nice|great|bad|fine|my "
     "favorite|"
     "my favourite|real|off today)|i (like|love|enjoy|saw|remember|liked|loved|once saw) $topic|"
     "it was (=g|=a|~a) (yesterday|today|last night|earlier|before|outside|this morning)|"
     "(thanks|thank you) for $topic|(nice|great|cool|lovely) (job|work) (on|with) $topic|"
     "it (might|may|could) =v [later|tomorrow|today]|$topic (should|can|will) "
     "(make|slow|hurt|kill|move) $thing"},
    {"chatter",
     "$question|$question|$question|$question|$question|$remark|$remark|$small_talk|$small_talk"},
    {"small_talk",
     "(is it|was it|why is it|will it be|is it still) (=g|~a|snowy|rainy|foggy) [outside|today|"
     "now|tomorrow]|(what|where|why|how deep|how thick|when) is [the] (=n|~n|weather|time|"
     "$style) [like|today]|whats [the] (=n|~n|weather) [like]|"
     "(do|did) you (like|love|see|know|have) [the] (=n|~n)|"
     "(will|does|did|when will|why does) it =v [today|here|tomorrow]|"
     "(tell me about|explain|describe|write about) [the] (=n|~n|weather)|"
     "how (do i|does the|do you) (make|stop|add|use) =n|"
     "i (like|love|saw|remember) [the] (=n|~n)|"
     "(the|this) (=n|~n) (is|was|looks) ($nice|great|bad)|is there [any] =n|"
     "it was =g [yesterday|today|last night]|how are you|who are you|what can you do|"
     "good (night|morning|evening|day|afternoon)|what time is it|help [me]|are you there|"
     "$opener|$closer|is the =n (on|off)|what (is|are) the $style|is (this|that|"
     "it) [the] (original|default|normal|neon|night|sunset|mono|glacier) [world|$style]"},
};

}  // namespace lab
