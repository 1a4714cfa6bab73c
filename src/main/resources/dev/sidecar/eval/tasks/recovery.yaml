- name: wrong-path
  tags: [recovery, python]
  needs: [python3]
  prompt: In settings.py, change MAX_USERS to 50.
  files:
    shop/conf/settings.py: |
      MAX_USERS = 20
      MAX_ORDERS = 20
  check: test ! -e settings.py && cd shop/conf && python3 -c 'from settings import *; assert (MAX_USERS, MAX_ORDERS) == (50, 20)'
  solution:
    shop/conf/settings.py: |
      MAX_USERS = 50
      MAX_ORDERS = 20

- name: error-behind-an-error
  tags: [recovery, python]
  needs: [python3]
  prompt: "`python3 report.py` should print the area, 12.57, but it crashes. Make it work."
  files:
    report.py: |
      def area(radius)
          return math.pi * radius**2


      print(round(area(2), 2))
  check: test "$(python3 report.py)" = 12.57 && python3 -c 'from report import area; assert round(area(1), 2) == 3.14'
  solution:
    report.py: |
      import math


      def area(radius):
          return math.pi * radius**2


      print(round(area(2), 2))

- name: does-not-compile
  tags: [recovery, go]
  needs: [go]
  prompt: This Go program does not compile. Fix it, so that `go run .` prints READY.
  files:
    go.mod: "module ready\n\ngo 1.18\n"
    main.go: "package main\n\nimport (\n\t\"fmt\"\n\t\"os\"\n)\n\nfunc main() {\n\tfmt.Println(strings.ToUpper(\"ready\"))\n}\n"
  check: test "$(go run .)" = READY
  solution:
    main.go: |
      package main

      import (
        "fmt"
        "strings"
      )

      func main() { fmt.Println(strings.ToUpper("ready")) }

- name: broken-json
  tags: [recovery, javascript]
  needs: [node]
  prompt: "`node start.js` crashes. Find the cause and fix it. start.js itself is right."
  files:
    start.js: |
      const options = require("./options.json");

      console.log(options.host + ":" + options.port);
    options.json: |
      {
        "host": "localhost"
        "port": 8080,
      }
  unchanged: [start.js]
  check: test "$(node start.js)" = localhost:8080
  solution:
    options.json: |
      { "host": "localhost", "port": 8080 }

- name: half-done-merge
  tags: [recovery, java]
  needs: [javac, java]
  prompt: javac has been choking on Kettle.java ever since I merged the tea branch. Get it compiling again. I want to keep what both sides added.
  files:
    Kettle.java: |
      class Kettle {
        static int degreesFor(String drink) {
      <<<<<<< HEAD
          if (drink.equals("coffee")) {
            return 94;
      =======
          if (drink.equals("green tea")) {
            return 80;
      >>>>>>> tea
          }
          return 100;
        }
      }
  hidden:
    Check.java: |
      class Check {
        public static void main(String[] args) {
          assert Kettle.degreesFor("coffee") == 94;
          assert Kettle.degreesFor("green tea") == 80;
          assert Kettle.degreesFor("broth") == 100;
        }
      }
  check: javac Kettle.java Check.java && java -ea -cp . Check
  solution:
    Kettle.java: |
      class Kettle {
        static int degreesFor(String drink) {
          if (drink.equals("coffee")) return 94;
          if (drink.equals("green tea")) return 80;
          return 100;
        }
      }

- name: misremembered-function
  tags: [recovery, python]
  needs: [python3]
  prompt: The library is raising the cap on late fines from 500 cents to 800. I think the function is called late_fee, or something like that. Update it, please.
  files:
    loans.py: |
      def overdue_charge(days):
          return min(days * 25, 500)
    cards.py: |
      def replacement_fee(is_child):
          return 0 if is_child else 500
  unchanged: [cards.py]
  check: python3 -c 'from loans import overdue_charge; assert [overdue_charge(d) for d in (2, 28, 90)] == [50, 700, 800]'
  solution:
    loans.py: "def overdue_charge(days): return min(days * 25, 800)\n"

- name: tolls-are-text
  tags: [recovery, python, held-out]
  needs: [python3]
  prompt: "`python3 takings.py` dies with a traceback. It should print the total of the tolls in crossings.csv. The csv comes from the booth, so don't edit it."
  files:
    takings.py: |
      import csv

      with open("crossings.csv", newline="") as source:
          rows = list(csv.DictReader(source))

      print(sum(row["toll"] for row in rows))
    crossings.csv: |
      vehicle,toll_cents
      car,250
      lorry,900
      moped,75
  unchanged: [crossings.csv]
  check: python3 takings.py | grep -Eqw '1225|12\.25' && echo van,401 >>crossings.csv && python3 takings.py | grep -Eqw '1626|16\.26'
  solution:
    takings.py: |
      import csv

      with open("crossings.csv", newline="") as source:
          print(sum(int(row["toll_cents"]) for row in csv.DictReader(source)))

- name: moved-luggage
  tags: [recovery, rust, held-out]
  needs: [rustc]
  prompt: rustc won't build hold.rs and I don't get the error. Make it compile, it should still print both lines.
  files:
    hold.rs: |
      fn total_kilos(bags: Vec<u32>) -> u32 {
          bags.iter().sum()
      }

      fn main() {
          let bags = vec![18, 23, 7];
          let total = total_kilos(bags);
          println!("{} kg", total);
          println!("{} bags", bags.len());
      }
  check: rustc --edition 2021 -o checked hold.rs && test "$(./checked | tr '\n' /)" = '48 kg/3 bags/'
  solution:
    hold.rs: |
      fn total_kilos(bags: &[u32]) -> u32 {
          bags.iter().sum()
      }

      fn main() {
          let bags = vec![18, 23, 7];
          println!("{} kg", total_kilos(&bags));
          println!("{} bags", bags.len());
      }

- name: chime-lives-elsewhere
  tags: [recovery, javascript, held-out]
  needs: [node]
  prompt: quiet hours should start at 21 now instead of 22. it's in src/doorbell.js iirc
  files:
    src/doorbell.js: |
      const { isQuiet } = require("./night/schedule");

      exports.ring = (hour) => (isQuiet(hour) ? "flash" : "chime");
    src/night/schedule.js: |
      exports.isQuiet = (hour) => hour >= 22 || hour < 7;

      exports.porchLightOn = (hour) => hour >= 17 && hour < 22;
  hidden:
    check.js: |
      const { deepStrictEqual, ok } = require("node:assert");
      const { ring } = require("./src/doorbell");
      const { isQuiet, porchLightOn } = require("./src/night/schedule");

      deepStrictEqual([20, 21, 23, 6, 7].map((hour) => ring(hour)), ["chime", "flash", "flash", "flash", "chime"]);
      ok(isQuiet(21) && porchLightOn(21) && !porchLightOn(22));
  check: node check.js
  solution:
    src/night/schedule.js: |
      exports.isQuiet = (hour) => hour >= 21 || hour < 7;
      exports.porchLightOn = (hour) => hour >= 17 && hour < 22;
