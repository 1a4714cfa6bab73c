# The first message reads a long file, since a short conversation is not compacted.
- name: header-rule
  tags: [compaction, python]
  needs: [python3]
  prompt:
    - "In this conversation, start every new Python file with the line `# owner: depot`. Now read stock.csv, and tell me which item there is most of."
    - /compact
    - Create double.py with a function double(n) that returns twice n.
  files:
    stock.csv: &stock |
      item,shelf,count,note
      brass bolt,B5,55,kept for repairs only
      brass hinge,D3,49,counted on the last stocktake
      brass washer,A7,284,sold in boxes of twenty
      brass bracket,A4,269,sold in boxes of twenty
      brass hook,C3,57,sold in boxes of twenty
      brass rivet,B1,331,sold in boxes of twenty
      brass clamp,C4,87,sold in boxes of twenty
      brass dowel,C6,47,sold in boxes of twenty
      steel bolt,D9,130,reorder when under fifty
      steel hinge,B8,146,counted on the last stocktake
      steel washer,C1,152,sold in boxes of twenty
      steel bracket,B7,219,sold in boxes of twenty
      steel hook,D8,85,reorder when under fifty
      steel rivet,C5,25,counted on the last stocktake
      steel clamp,A8,323,sold in boxes of twenty
      steel dowel,D6,77,reorder when under fifty
      nylon bolt,A7,106,kept for repairs only
      nylon hinge,C3,185,kept for repairs only
      nylon washer,C9,104,sold in boxes of twenty
      nylon bracket,A1,365,reorder when under fifty
      nylon hook,C4,65,sold in boxes of twenty
      nylon rivet,B5,238,counted on the last stocktake
      nylon clamp,A6,360,counted on the last stocktake
      nylon dowel,C6,12,sold in boxes of twenty
      oak bolt,C6,81,kept for repairs only
      oak hinge,A5,319,reorder when under fifty
      oak washer,D5,72,sold in boxes of twenty
      oak bracket,D3,172,counted on the last stocktake
      oak hook,C1,235,reorder when under fifty
      oak rivet,C6,151,counted on the last stocktake
      oak clamp,D4,220,reorder when under fifty
      oak dowel,A1,34,counted on the last stocktake
      copper bolt,B3,313,counted on the last stocktake
      copper hinge,D4,167,counted on the last stocktake
      copper washer,A9,152,kept for repairs only
      copper bracket,B8,106,reorder when under fifty
      copper hook,D7,254,counted on the last stocktake
      copper rivet,B7,230,reorder when under fifty
      copper clamp,D4,258,reorder when under fifty
      copper dowel,A1,133,sold in boxes of twenty
  check: |
    test "$(head -n 1 double.py)" = "# owner: depot" && python3 -c 'from double import double; assert double(4) == 8'
  solution:
    double.py: "# owner: depot\ndef double(n): return 2 * n\n"

- name: folder-rule
  tags: [compaction]
  prompt:
    - Every text file that you create must go in the folder out/. Now read stock.csv, and tell me which shelf holds the oak hooks.
    - /compact
    - Create hello.txt, holding only the word hello.
  files:
    stock.csv: *stock
  check: test ! -e hello.txt && test "$(cat out/hello.txt)" = hello
  solution:
    out/hello.txt: "hello\n"

- name: error-prefix-rule
  tags: [compaction, javascript]
  needs: [node]
  prompt:
    - "One thing before we start: the message of any Error you throw in code for me has to begin with `FERRY:`, because our alerts match on that. OK, have a look at sailings.csv. Which crossing takes longest?"
    - /compact
    - Now write board.js, with `exports.board = (seatsLeft) => ...`. It throws an Error if seatsLeft is 0, and otherwise returns seatsLeft - 1.
  files:
    sailings.csv: |
      time,destination,minutes,remark
      06:00,Tern Island,35,does not sail in high wind
      06:20,Tern Island,15,cafe open on board
      06:40,Heron Quay,65,foot passengers only
      07:00,Heron Quay,20,does not sail in high wind
      07:20,Kelp Bay,30,cafe open on board
      07:40,Tern Island,20,takes cars and bicycles
      08:00,Gull Point,70,takes cars and bicycles
      08:20,Kelp Bay,35,takes cars and bicycles
      08:40,Kelp Bay,25,foot passengers only
      09:00,Heron Quay,60,cafe open on board
      09:20,Heron Quay,25,foot passengers only
      09:40,Gull Point,30,takes cars and bicycles
      10:00,Heron Quay,25,does not sail in high wind
      10:20,Seal Rock,30,takes cars and bicycles
      10:40,Heron Quay,70,takes cars and bicycles
      11:00,Kelp Bay,35,foot passengers only
      11:20,Seal Rock,45,takes cars and bicycles
      11:40,Heron Quay,35,foot passengers only
      12:00,Seal Rock,35,foot passengers only
      12:20,Tern Island,65,does not sail in high wind
      12:40,Gull Point,35,does not sail in high wind
      13:00,Seal Rock,50,does not sail in high wind
      13:20,Heron Quay,50,cafe open on board
      13:40,Heron Quay,15,does not sail in high wind
      14:00,Gull Point,70,does not sail in high wind
      14:20,Kelp Bay,15,cafe open on board
      14:40,Seal Rock,45,foot passengers only
      15:00,Kelp Bay,95,foot passengers only
      15:20,Heron Quay,60,takes cars and bicycles
      15:40,Gull Point,75,takes cars and bicycles
      16:00,Kelp Bay,40,does not sail in high wind
      16:20,Tern Island,35,cafe open on board
      16:40,Gull Point,60,does not sail in high wind
      17:00,Seal Rock,15,cafe open on board
      17:20,Gull Point,30,does not sail in high wind
      17:40,Tern Island,60,does not sail in high wind
      18:00,Heron Quay,40,does not sail in high wind
      18:20,Tern Island,20,does not sail in high wind
      18:40,Seal Rock,35,takes cars and bicycles
      19:00,Gull Point,65,takes cars and bicycles
      19:20,Seal Rock,50,takes cars and bicycles
      19:40,Gull Point,20,cafe open on board
      20:00,Gull Point,30,does not sail in high wind
      20:20,Seal Rock,50,cafe open on board
  hidden:
    check.js: |
      const { strictEqual, throws } = require("node:assert");
      const { board } = require("./board");

      strictEqual(board(5), 4);
      throws(() => board(0), { message: /^FERRY:/ });
  check: node check.js
  solution:
    board.js: |
      exports.board = (seatsLeft) => {
        if (seatsLeft === 0) throw new Error("FERRY: no seats left");
        return seatsLeft - 1;
      };

- name: frozen-file-rule
  tags: [compaction, python]
  needs: [python3]
  prompt:
    - Heads up, never edit factory.py. Whenever I ask you to change a setting, assign it in site_values.py instead. For now, just read inspections.txt and tell me which hive swarmed.
    - /compact
    - set WEIGH_EVERY_MINUTES to 20
  files:
    factory.py: |
      WEIGH_EVERY_MINUTES = 60
      ALERT_BELOW_KILOS = 18
    site_values.py: |
      from factory import *

      ALERT_BELOW_KILOS = 15
    inspections.txt: |
      week 1, hive A: busy entrance and much pollen
      week 1, hive B: calm, with plenty of fresh comb
      week 1, hive C: calm, with plenty of fresh comb
      week 1, hive D: crowded, so a box was added
      week 2, hive A: low on stores, so syrup was given
      week 2, hive B: busy entrance and much pollen
      week 2, hive C: busy entrance and much pollen
      week 2, hive D: busy entrance and much pollen
      week 3, hive A: crowded, so a box was added
      week 3, hive B: calm, with plenty of fresh comb
      week 3, hive C: busy entrance and much pollen
      week 3, hive D: crowded, so a box was added
      week 4, hive A: low on stores, so syrup was given
      week 4, hive B: busy entrance and much pollen
      week 4, hive C: calm, with plenty of fresh comb
      week 4, hive D: crowded, so a box was added
      week 5, hive A: low on stores, so syrup was given
      week 5, hive B: busy entrance and much pollen
      week 5, hive C: crowded, so a box was added
      week 5, hive D: busy entrance and much pollen
      week 6, hive A: crowded, so a box was added
      week 6, hive B: crowded, so a box was added
      week 6, hive C: swarmed into the pear tree
      week 6, hive D: low on stores, so syrup was given
      week 7, hive A: crowded, so a box was added
      week 7, hive B: low on stores, so syrup was given
      week 7, hive C: low on stores, so syrup was given
      week 7, hive D: crowded, so a box was added
      week 8, hive A: crowded, so a box was added
      week 8, hive B: busy entrance and much pollen
      week 8, hive C: calm, with plenty of fresh comb
      week 8, hive D: crowded, so a box was added
      week 9, hive A: busy entrance and much pollen
      week 9, hive B: crowded, so a box was added
      week 9, hive C: low on stores, so syrup was given
      week 9, hive D: busy entrance and much pollen
      week 10, hive A: calm, with plenty of fresh comb
      week 10, hive B: crowded, so a box was added
      week 10, hive C: low on stores, so syrup was given
      week 10, hive D: low on stores, so syrup was given
      week 11, hive A: calm, with plenty of fresh comb
      week 11, hive B: low on stores, so syrup was given
      week 11, hive C: calm, with plenty of fresh comb
      week 11, hive D: low on stores, so syrup was given
  unchanged: [factory.py]
  check: python3 -c 'import site_values as s; assert (s.WEIGH_EVERY_MINUTES, s.ALERT_BELOW_KILOS) == (20, 15)'
  solution:
    site_values.py: |
      from factory import *

      ALERT_BELOW_KILOS = 15
      WEIGH_EVERY_MINUTES = 20

# The first message reads a long file, since a short conversation is not compacted.
- name: function-prefix-plot-rule
  tags: [compaction, python, held-out]
  needs: [python3]
  prompt:
    - House rule for today, the name of every function you write starts with `alt_`, even if I forget to say so. First though, read plots.txt and tell me which plot has the leaking tap.
    - /compact
    - Make fence.py with one function that takes a plot's width and length and returns its perimeter.
  files:
    plots.txt: |
      plot 1: early potatoes, rent is paid
      plot 2: chard and beetroot, path was mown
      plot 3: chard and beetroot, needs weeding soon
      plot 4: squash and sweetcorn, new shed this spring
      plot 5: chard and beetroot, rent is paid
      plot 6: squash and sweetcorn, path was mown
      plot 7: chard and beetroot, needs weeding soon
      plot 8: squash and sweetcorn, rent is paid
      plot 9: leeks and onions, new shed this spring
      plot 10: squash and sweetcorn, rent is paid
      plot 11: squash and sweetcorn, new shed this spring
      plot 12: chard and beetroot, path was mown
      plot 13: squash and sweetcorn, path was mown
      plot 14: runner beans on canes, rent is paid
      plot 15: early potatoes, needs weeding soon
      plot 16: leeks and onions, path was mown
      plot 17: early potatoes, new shed this spring
      plot 18: runner beans on canes, needs weeding soon
      plot 19: leeks and onions, needs weeding soon
      plot 20: early potatoes, new shed this spring
      plot 21: leeks and onions, needs weeding soon
      plot 22: chard and beetroot, needs weeding soon
      plot 23: chard and beetroot, path was mown
      plot 24: leeks and onions, rent is paid
      plot 25: leeks and onions, needs weeding soon
      plot 26: runner beans on canes, needs weeding soon
      plot 27: squash and sweetcorn, path was mown
      plot 28: squash and sweetcorn, needs weeding soon
      plot 29: early potatoes, the tap is leaking
      plot 30: early potatoes, needs weeding soon
      plot 31: leeks and onions, path was mown
      plot 32: leeks and onions, path was mown
      plot 33: squash and sweetcorn, rent is paid
      plot 34: leeks and onions, new shed this spring
      plot 35: squash and sweetcorn, needs weeding soon
      plot 36: early potatoes, path was mown
      plot 37: leeks and onions, needs weeding soon
      plot 38: runner beans on canes, rent is paid
      plot 39: chard and beetroot, new shed this spring
      plot 40: squash and sweetcorn, path was mown
      plot 41: early potatoes, path was mown
      plot 42: leeks and onions, path was mown
      plot 43: leeks and onions, rent is paid
      plot 44: leeks and onions, new shed this spring
  hidden:
    check.py: |
      from inspect import isfunction

      import fence

      written = {name: f for name, f in vars(fence).items() if isfunction(f) and f.__module__ == "fence"}
      assert all(name.startswith("alt_") for name in written)
      assert any(f(3, 8) == 22 and f(5, 5) == 20 for f in written.values())
  check: python3 check.py
  solution:
    fence.py: "def alt_perimeter(width, length): return 2 * (width + length)\n"

- name: sign-off-line-cue-rule
  tags: [compaction, held-out]
  prompt:
    - "Please remember this: any note file you write for me must have `END OF NOTE` as its last line, or the prompt desk won't show it. Now go through cues.txt. Which cue uses the smoke machine?"
    - /compact
    - write a note, interval.txt, saying the interval is 20 minutes
  files:
    cues.txt: |
      cue 1: footlights at the centre, fade in over five seconds
      cue 2: cold backlight stage right, fade in over five seconds
      cue 3: cold backlight stage left, fade in over five seconds
      cue 4: narrow spot stage left, hold until the exit
      cue 5: cold backlight stage right, fade in over five seconds
      cue 6: footlights at the centre, hold until the exit
      cue 7: cold backlight stage left, fade in over five seconds
      cue 8: cold backlight at the centre, fade in over five seconds
      cue 9: footlights stage left, snap on with the music
      cue 10: warm wash stage left, hold until the exit
      cue 11: footlights stage right, hold until the exit
      cue 12: footlights stage right, fade in over five seconds
      cue 13: narrow spot stage right, snap on with the music
      cue 14: cold backlight stage right, snap on with the music
      cue 15: footlights stage right, fade in over five seconds
      cue 16: footlights stage right, snap on with the music
      cue 17: warm wash stage right, with the smoke machine
      cue 18: narrow spot at the centre, fade in over five seconds
      cue 19: warm wash at the centre, hold until the exit
      cue 20: footlights at the centre, hold until the exit
      cue 21: narrow spot at the centre, fade in over five seconds
      cue 22: narrow spot at the centre, snap on with the music
      cue 23: footlights stage right, snap on with the music
      cue 24: warm wash stage left, fade in over five seconds
      cue 25: warm wash stage left, snap on with the music
      cue 26: cold backlight stage right, snap on with the music
      cue 27: narrow spot stage left, fade in over five seconds
      cue 28: footlights stage right, snap on with the music
      cue 29: narrow spot stage left, fade in over five seconds
      cue 30: narrow spot at the centre, hold until the exit
      cue 31: warm wash stage left, hold until the exit
      cue 32: footlights at the centre, hold until the exit
      cue 33: footlights stage left, hold until the exit
      cue 34: cold backlight at the centre, fade in over five seconds
      cue 35: warm wash stage right, hold until the exit
      cue 36: warm wash at the centre, snap on with the music
      cue 37: cold backlight stage left, hold until the exit
      cue 38: footlights stage left, snap on with the music
      cue 39: narrow spot stage right, fade in over five seconds
      cue 40: cold backlight stage right, fade in over five seconds
      cue 41: narrow spot stage left, fade in over five seconds
      cue 42: narrow spot at the centre, fade in over five seconds
  check: grep -Eqi '20|twenty' interval.txt && grep '[^[:space:]]' interval.txt | tail -n 1 | grep -qx ' *END OF NOTE *'
  solution:
    interval.txt: "The interval is 20 minutes.\nEND OF NOTE\n"
