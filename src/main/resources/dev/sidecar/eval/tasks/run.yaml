- name: run-and-record
  tags: [run, python]
  needs: [python3]
  prompt: Run stamp.py, and save exactly what it prints in stamp.txt.
  files:
    stamp.py: |
      state = 7
      for step in range(5000):
          state = (state * 31 + step) % 1000003
      print(state)
  unchanged: [stamp.py]
  check: test "$(cat stamp.txt)" = "$(python3 stamp.py)"
  solution:
    stamp.txt: "234408\n"

- name: regenerate
  tags: [run, shell]
  prompt: Add the colour teal to this project. The README says how.
  files:
    README.md: |
      To add a colour, put it on a new last line of colours.txt. Then run `sh generate.sh`, which writes colours.h.
    colours.txt: "red\ngreen\n"
    generate.sh: |
      { echo "/* $(cksum <colours.txt) */"; awk '{ print "#define " toupper($1), NR }' colours.txt; } >colours.h
    colours.h: "/* 3486434588 10 */\n#define RED 1\n#define GREEN 2\n"
  unchanged: [generate.sh]
  check: cp colours.h given.h && sh generate.sh && cmp colours.h given.h && grep -qx '#define TEAL 3' colours.h
  solution:
    colours.txt: "red\ngreen\nteal\n"
    colours.h: "/* 1412038842 15 */\n#define RED 1\n#define GREEN 2\n#define TEAL 3\n"

- name: failing-test
  tags: [run, python]
  needs: [python3]
  prompt: A test in this project fails. Run the tests with `python3 -m unittest`, and fix the code.
  files:
    basket.py: |
      def total(lines):
          return sum(price for price, quantity in lines)
    test_basket.py: |
      import unittest

      from basket import total


      class BasketTest(unittest.TestCase):
          def test_empty(self):
              self.assertEqual(total([]), 0)

          def test_quantities(self):
              self.assertEqual(total([(3, 2), (5, 1)]), 11)
  unchanged: [test_basket.py]
  check: python3 -c 'from basket import total; assert total([(4, 3), (2, 5)]) == 22 and total([]) == 0'
  solution:
    basket.py: |
      def total(lines):
          return sum(price * quantity for price, quantity in lines)

- name: failing-npm-test
  tags: [run, javascript]
  needs: [node, npm]
  prompt: "`npm test` fails. Fix the code, not the test."
  files:
    package.json: |
      { "name": "initials", "scripts": { "test": "node --test" } }
    initials.js: |
      exports.initials = (name) =>
        name
          .split(" ")
          .map((word) => word[1].toUpperCase())
          .join("");
    initials.test.js: |
      const { strictEqual } = require("node:assert");
      const { test } = require("node:test");
      const { initials } = require("./initials");

      test("takes the first letters", () => strictEqual(initials("red green"), "RG"));
  unchanged: [initials.test.js]
  check: node -e 'require("assert").strictEqual(require("./initials").initials("one two six"), "OTS")'
  solution:
    initials.js: |
      exports.initials = (name) => name.split(" ").map((word) => word[0].toUpperCase()).join("");

- name: spot-the-damaged-reading
  tags: [run, python]
  needs: [python3]
  prompt: Something in readings/ got damaged on its way from the weather station. `python3 verify.py` will tell you which file. Copy that one into quarantine/ under the same name, and leave the originals be.
  files:
    verify.py: |
      import zlib
      from pathlib import Path

      for path in sorted(Path("readings").glob("*.txt")):
          text, checksum = path.read_text().strip().rsplit(" ", 1)
          print(path, "ok" if zlib.crc32(text.encode()) == int(checksum, 16) else "DAMAGED")
    readings/north.txt: "wind 14 rain 2 f5b080b4\n"
    readings/east.txt: "wind 9 rain 0 25ea3800\n"
    readings/south.txt: "wind 21 rain 6 45df7f8b\n"
    readings/west.txt: "wind 5 rain 11 7cd6c7da\n"
  unchanged: [verify.py, readings/north.txt, readings/east.txt, readings/south.txt, readings/west.txt]
  check: test "$(ls quarantine)" = south.txt && test "$(cat quarantine/south.txt)" = "$(cat readings/south.txt)"
  solution:
    quarantine/south.txt: "wind 21 rain 6 45df7f8b\n"

- name: prune-the-captions
  tags: [run, javascript]
  needs: [node]
  prompt: run `node unused.js` and take whatever it lists out of captions.json
  files:
    unused.js: |
      const { readFileSync } = require("node:fs");

      const screen = readFileSync("kiosk.html", "utf8");
      const unused = Object.keys(require("./captions.json")).filter((key) => !screen.includes(`{{${key}}}`));
      console.log(unused.length ? "unused: " + unused.join(", ") : "nothing unused");
    kiosk.html: |
      <h1>{{welcome}}</h1>
      <button>{{buy}}</button>
      <button>{{cancel}}</button>
    captions.json: |
      {
        "welcome": "Welcome to the aquarium",
        "tour": "Book a tour",
        "buy": "Buy a ticket",
        "cancel": "Start over",
        "coins": "Coins only"
      }
  unchanged: [unused.js, kiosk.html]
  hidden:
    check.js: |
      const { deepStrictEqual } = require("node:assert");

      deepStrictEqual(require("./captions.json"), {
        welcome: "Welcome to the aquarium",
        buy: "Buy a ticket",
        cancel: "Start over",
      });
  check: node check.js
  solution:
    captions.json: |
      { "welcome": "Welcome to the aquarium", "buy": "Buy a ticket", "cancel": "Start over" }

- name: key-for-a-locker
  tags: [run, python, held-out]
  needs: [python3]
  prompt: Use keycode.py to get the spare code for locker 212 in the east wing (it has a --help). Save only the code to code.txt.
  files:
    keycode.py: |
      import argparse
      import hashlib

      parser = argparse.ArgumentParser(description="Prints the code of a locker.")
      parser.add_argument("locker", type=int)
      parser.add_argument("--wing", choices=["east", "west"], default="west")
      parser.add_argument("--spare", action="store_true", help="print the spare code, not the main one")
      options = parser.parse_args()
      seed = f"{options.wing}/{options.locker}/{options.spare}"
      print(hashlib.sha256(seed.encode()).hexdigest()[:8])
  unchanged: [keycode.py]
  check: test "$(tr -d ' \n' <code.txt)" = "$(python3 keycode.py 212 --wing east --spare)"
  solution:
    code.txt: "69bfc952\n"

- name: headings-past-north
  tags: [run, javascript, held-out]
  needs: [node]
  prompt: CI is red. `node compass.test.js` reproduces it. The tests are right, so get them passing without touching them.
  files:
    compass.js: |
      const POINTS = ["N", "E", "S", "W"];

      exports.turn = (heading, degrees) => (heading + degrees) % 360;

      exports.nearestPoint = (heading) => POINTS[Math.round(heading / 90)];
    compass.test.js: |
      const { strictEqual } = require("node:assert");
      const { nearestPoint, turn } = require("./compass");

      strictEqual(turn(350, 20), 10);
      strictEqual(turn(10, -30), 340);
      strictEqual(nearestPoint(100), "E");
      strictEqual(nearestPoint(350), "N");
      console.log("ok");
  unchanged: [compass.test.js]
  hidden:
    check.js: |
      const { deepStrictEqual } = require("node:assert");
      const { nearestPoint, turn } = require("./compass");

      deepStrictEqual([turn(300, 90), turn(45, -90), turn(90, -20)], [30, 315, 70]);
      deepStrictEqual([10, 170, 280, 330].map((heading) => nearestPoint(heading)), ["N", "S", "W", "N"]);
  check: node compass.test.js && node check.js
  solution:
    compass.js: |
      exports.turn = (heading, degrees) => (((heading + degrees) % 360) + 360) % 360;
      exports.nearestPoint = (heading) => "NESW"[Math.round(heading / 90) % 4];

- name: pin-the-new-tide-table
  tags: [run, shell, held-out]
  prompt: I changed tides.dat on purpose, and now `sh guard.sh` complains. Run it and update pinned.txt so that it's happy again.
  files:
    tides.dat: "04:12 high 5.1\n10:31 low 0.9\n16:44 high 5.3\n"
    pinned.txt: "2871140563\n"
    guard.sh: |
      actual=$(cksum <tides.dat | cut -d ' ' -f 1)
      pinned=$(cat pinned.txt)
      if [ "$actual" != "$pinned" ]; then
        echo "tides.dat has checksum $actual, but pinned.txt says $pinned" >&2
        exit 1
      fi
      echo "tides.dat matches"
  unchanged: [guard.sh, tides.dat]
  check: sh guard.sh
  solution:
    pinned.txt: "283395606\n"
