; Snake. Cell (row, column) is 9 row + column, and the playfield is 1..8 each way. The wall only has
; to be "not 0", so it also holds the variables. A body cell holds the address of the next one
; toward the head.
SCORE  = 0
HEAD   = 1
TAIL   = 2
FOOD   = 3
NEW    = 4          ; where the head is going
STATUS = 8          ; 1 playing, 2 dead, 3 won
DELTA  = 81         ; cells 82 to 85: the step for each button
STRIDE = 23         ; shares no factor with 90, so the search for a free cell visits them all

.memory 0   0 40 40 24 40 1 1 1 1
.memory 9   1 0 0 0 0 0 0 0 0
.memory 18  1 0 0 0 0 0 2 0 0
.memory 27  1 0 0 0 0 0 0 0 0
.memory 36  1 0 0 0 3 0 0 0 0
.memory 45  1 0 0 0 0 0 0 0 0
.memory 54  1 0 0 0 0 0 0 0 0
.memory 63  1 0 0 0 0 0 0 0 0
.memory 72  1 0 0 0 0 0 0 0 0
.memory 81  1 -9 1 9 -1 1 1 1 1

        SYNC move
move:   IN
        TAB
        LDX DELTA
        ADD HEAD
        ST NEW
        SUB FOOD
        JZ eat
        LD NEW
        SUB TAIL
        JZ crawl    ; The tail is about to leave its cell.
        LDB NEW
        JXNZ crash

crawl:  LD NEW
        LDB HEAD
        STX 0       ; Link the old head to the new one.
        ST HEAD
        LDB TAIL
        LDX 0
        ST TAIL
        SETX 0      ; Rub out the old tail, and only then
        LDB HEAD
        SETX 3      ; draw the head, which may be in the same cell.
        SYNC move

eat:    LD NEW
        LDB HEAD
        STX 0
        ST HEAD
        TAB
        SETX 3
        LD SCORE
        ADDI 1
        ST SCORE
        ADDI -63    ; 64 cells long: there is no room for food.
        JZ full
seek:   NEXT STRIDE
        JXNZ seek
        SETX 2
        TBA
        ST FOOD
        SYNC move

crash:  LDI 2
        JMP end
full:   LDI 3
end:    ST STATUS
        WAIT
