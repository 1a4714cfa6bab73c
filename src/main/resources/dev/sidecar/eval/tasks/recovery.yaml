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
  tags: [recovery, java, held-out]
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
  tags: [recovery, python, held-out]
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
