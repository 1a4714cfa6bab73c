- name: slugify
  tags: [write, python]
  needs: [python3]
  prompt: Create slug.py with a function slugify(title). It lower-cases the title, turns each run of characters other than a-z and 0-9 into one hyphen, and leaves no hyphen at either end.
  files:
    README.md: "Helpers for a blog.\n"
  hidden:
    check.py: |
      from slug import slugify

      assert slugify("Hello, World!") == "hello-world"
      assert slugify("  Top 10 -- tips ") == "top-10-tips"
      assert slugify("!!!") == ""
  check: python3 check.py
  solution:
    slug.py: |
      import re


      def slugify(title):
          return re.sub("[^a-z0-9]+", "-", title.lower()).strip("-")

- name: chunk
  tags: [write, javascript]
  needs: [node]
  prompt: Add a function chunk(list, size) to lists.js, and export it. It splits the list into arrays of that size, of which the last may be shorter.
  files:
    lists.js: |
      function unique(list) {
        return [...new Set(list)];
      }

      module.exports = { unique };
  hidden:
    check.js: |
      const { deepStrictEqual } = require("node:assert");
      const { chunk, unique } = require("./lists");

      deepStrictEqual(chunk([1, 2, 3, 4, 5], 2), [[1, 2], [3, 4], [5]]);
      deepStrictEqual(chunk([], 3), []);
      deepStrictEqual(unique([1, 1, 2]), [1, 2]);
  check: node check.js
  solution:
    lists.js: |
      exports.unique = (list) => [...new Set(list)];
      exports.chunk = (list, size) =>
        list.flatMap((_, i) => (i % size ? [] : [list.slice(i, i + size)]));

- name: count-lines
  tags: [write, shell]
  prompt: Write a POSIX shell script, count.sh, that prints only the number of lines that are not empty in the file given as its argument. The file's name may hold spaces.
  files:
    README.md: "Small scripts.\n"
  hidden:
    some notes.txt: "one\n\ntwo\n\n\nthree\n"
  check: test "$(sh count.sh 'some notes.txt' | tr -d ' ')" = 3
  solution:
    count.sh: |
      grep -c . "$1"

- name: leap-year
  tags: [write, rust]
  needs: [rustc]
  prompt: Implement is_leap in calendar.rs by the Gregorian rules.
  files:
    calendar.rs: |
      pub fn is_leap(year: u32) -> bool {
          todo!()
      }
  hidden:
    check.rs: |
      mod calendar;

      fn main() {
          assert_eq!([1900, 2000, 2023, 2024].map(calendar::is_leap), [false, true, false, true]);
      }
  check: rustc --edition 2021 check.rs && ./check
  solution:
    calendar.rs: |
      pub fn is_leap(year: u32) -> bool {
          year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
      }

- name: write-a-test
  tags: [write, python]
  needs: [python3]
  prompt: Write test_clamp.py with unittest tests for clamp in clamp.py. Cover a value below, inside and above the range.
  files:
    clamp.py: |
      def clamp(value, low, high):
          return max(low, min(value, high))
  unchanged: [clamp.py]
  hidden:
    check.sh: |
      python3 -B -m unittest test_clamp || exit 1
      for wrong in 'max(low, value)' 'min(value, high)' 'low if value <= low else high'; do
        rm -rf __pycache__
        echo "def clamp(value, low, high): return $wrong" >clamp.py
        python3 -B -m unittest test_clamp && exit 1
      done
      exit 0
  check: sh check.sh
  solution:
    test_clamp.py: |
      import unittest

      from clamp import clamp


      class ClampTest(unittest.TestCase):
          def test_clamps(self):
              self.assertEqual([clamp(n, 1, 9) for n in (0, 5, 12)], [1, 5, 9])

- name: count-the-ballots
  tags: [write, python]
  needs: [python3]
  prompt: |
    I need a winner(ballots) function in a new file, poll.py. ballots is a list of strings.
    - return the string that occurs most often
    - on a tie, the one that comes first alphabetically
    - None if the list is empty
  files:
    README.md: "Picks where the team goes for lunch.\n"
  hidden:
    check.py: |
      from poll import winner

      assert winner(["tacos", "curry", "tacos"]) == "tacos"
      assert winner(["soup", "pizza", "tacos", "soup", "pizza", "tacos", "curry"]) == "pizza"
      assert winner([]) is None
  check: python3 check.py
  solution:
    poll.py: |
      def winner(ballots):
          return min(ballots, key=lambda choice: (-ballots.count(choice), choice), default=None)

- name: print-a-seat
  tags: [write, rust]
  needs: [rustc]
  prompt: Could you implement Display for Seat in cabin.rs? Row 12, letter C should print as 12C.
  files:
    cabin.rs: |
      pub struct Seat {
          pub row: u8,
          pub letter: char,
      }
  hidden:
    check.rs: |
      mod cabin;

      use cabin::Seat;

      fn main() {
          assert_eq!(Seat { row: 12, letter: 'C' }.to_string(), "12C");
          assert_eq!(format!("[{}]", Seat { row: 31, letter: 'F' }), "[31F]");
      }
  check: rustc --edition 2021 check.rs && ./check
  solution:
    cabin.rs: |
      use std::fmt;

      pub struct Seat {
          pub row: u8,
          pub letter: char,
      }

      impl fmt::Display for Seat {
          fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
              write!(f, "{}{}", self.row, self.letter)
          }
      }

- name: keep-the-first-copy
  tags: [write, shell]
  prompt: Make me a keep.sh, plain POSIX sh. `sh keep.sh FILE` copies FILE to FILE.orig. If FILE.orig is already there, it must not overwrite it, and should exit with status 3.
  files:
    README.md: "Things I use while retouching manuscripts.\n"
  hidden:
    check.sh: |
      rm -f sample-9.txt sample-9.txt.orig
      echo first >sample-9.txt
      sh keep.sh sample-9.txt || exit 1
      test "$(cat sample-9.txt sample-9.txt.orig | tr '\n' /)" = first/first/ || exit 1
      echo second >sample-9.txt
      sh keep.sh sample-9.txt
      test $? = 3 && test "$(cat sample-9.txt.orig)" = first
  check: sh check.sh
  solution:
    keep.sh: |
      test -e "$1.orig" && exit 3
      cp "$1" "$1.orig"

- name: longest-dry-spell
  tags: [write, python, held-out]
  needs: [python3]
  prompt: Add dry_spell(days) to rainfall.py. days is a list of millimetres of rain, one per day. It returns the length of the longest unbroken run of days with 0, or 0 if there is none.
  files:
    rainfall.py: |
      def wettest(days):
          return max(days, default=0)
  hidden:
    check.py: |
      from rainfall import dry_spell, wettest

      assert dry_spell([0, 0, 4, 0, 0, 0, 1, 0]) == 3
      assert dry_spell([0, 2, 0, 0]) == 2
      assert dry_spell([0, 0.5, 0]) == 1
      assert dry_spell([3, 1]) == 0 and dry_spell([]) == 0
      assert wettest([1, 9, 2]) == 9
  check: python3 check.py
  solution:
    rainfall.py: |
      def wettest(days):
          return max(days, default=0)


      def dry_spell(days):
          best = run = 0
          for rain in days:
              run = run + 1 if rain == 0 else 0
              best = max(best, run)
          return best

- name: toppings-in-a-sentence
  tags: [write, javascript, held-out]
  needs: [node]
  prompt: |
    New file toppings.js, CommonJS, exporting { describe }. Examples:

    describe([]) -> "plain"
    describe(["ham"]) -> "ham"
    describe(["ham", "egg"]) -> "ham and egg"
    describe(["ham", "egg", "kale"]) -> "ham, egg and kale"

    Any length of list. Don't modify the array.
  files:
    README.md: "Prints kitchen tickets for the crepe stall.\n"
  hidden:
    check.js: |
      const { deepStrictEqual, strictEqual } = require("node:assert");
      const { describe } = require("./toppings");

      strictEqual(describe([]), "plain");
      strictEqual(describe(["jam"]), "jam");
      strictEqual(describe(["lemon", "sugar"]), "lemon and sugar");
      const many = ["fig", "brie", "honey", "nuts"];
      strictEqual(describe(many), "fig, brie, honey and nuts");
      deepStrictEqual(many, ["fig", "brie", "honey", "nuts"]);
  check: node check.js
  solution:
    toppings.js: |
      exports.describe = (list) =>
        list.length < 2 ? (list[0] ?? "plain") : `${list.slice(0, -1).join(", ")} and ${list.at(-1)}`;

- name: opposite-strand
  tags: [write, rust, held-out]
  needs: [rustc]
  prompt: I left pair_up in strand.rs as a stub. Could you finish it? The doc comment says what it should do.
  files:
    strand.rs: |
      /// Swaps A with T and C with G, keeping the order.
      /// Gives None if the strand holds any other character.
      pub fn pair_up(strand: &str) -> Option<String> {
          unimplemented!()
      }
  hidden:
    check.rs: |
      mod strand;

      fn main() {
          assert_eq!(strand::pair_up("AACGTG").as_deref(), Some("TTGCAC"));
          assert_eq!(strand::pair_up("").as_deref(), Some(""));
          assert_eq!(strand::pair_up("ACXG"), None);
      }
  check: rustc --edition 2021 check.rs && ./check
  solution:
    strand.rs: |
      pub fn pair_up(strand: &str) -> Option<String> {
          strand.chars().map(|c| "ATCG".find(c).map(|i| b"TAGC"[i] as char)).collect()
      }

- name: clips-without-subtitles
  tags: [write, shell, held-out]
  prompt: Need a POSIX sh script, missing.sh. It looks at the .mp4 files in the current folder and prints the file name of each one that has no .srt of the same name next to it, one per line, e.g. intro.mp4. Some names have spaces.
  files:
    README.md: "Scripts for the lecture recordings.\n"
  hidden:
    check.sh: |
      mkdir trial-folder && cp missing.sh trial-folder && cd trial-folder || exit 1
      touch optics.mp4 optics.srt 'week two.mp4' 'week one.mp4' 'week one.srt' waves.mp4 stray.srt
      test "$(sh missing.sh | sed 's|^\./||' | LC_ALL=C sort | tr '\n' /)" = 'waves.mp4/week two.mp4/'
  check: sh check.sh
  solution:
    missing.sh: |
      for clip in *.mp4; do
        if [ -e "$clip" ] && [ ! -e "${clip%.mp4}.srt" ]; then echo "$clip"; fi
      done
