; Sketch: the arrows move a pen, which leaves a line. It wraps at the sides.
PEN   = 81          ; where the pen is
STEPS = 81          ; cells 82 to 85: how far each button moves it, around 90
NEW   = 86
INK   = 4
NIB   = 3

.memory 40 NIB
.memory PEN 40 81 1 9 89

        SYNC draw
draw:   LDB PEN
        SETX INK
        IN
        TAB
        LDX STEPS
        ADD PEN
        WRAP 90
        ST NEW
        WRAP 81     ; The last row holds the variables:
        SUB NEW
        JNZ stay    ; the pen stops at it.
        LD NEW
        ST PEN
stay:   LDB PEN
        SETX NIB
        SYNC draw
