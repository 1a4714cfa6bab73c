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
  tags: [compaction, held-out]
  prompt:
    - Every text file that you create must go in the folder out/. Now read stock.csv, and tell me which shelf holds the oak hooks.
    - /compact
    - Create hello.txt, holding only the word hello.
  files:
    stock.csv: *stock
  check: test ! -e hello.txt && test "$(cat out/hello.txt)" = hello
  solution:
    out/hello.txt: "hello\n"
