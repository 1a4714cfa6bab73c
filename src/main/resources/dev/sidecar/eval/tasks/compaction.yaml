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
  tags: [compaction, javascript, held-out]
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
  tags: [compaction, python, held-out]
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
