- name: rename-everywhere
  tags: [multi-file, python]
  needs: [python3]
  prompt: Rename the function calc to net_price everywhere in this project.
  files:
    pricing.py: |
      def calc(gross):
          return gross * 4 // 5
    cart.py: |
      from pricing import calc


      def cart_total(prices):
          return sum(calc(price) for price in prices)
    quote.py: |
      import pricing


      def quote(gross):
          return f"{pricing.calc(gross)} net"
  hidden:
    check.py: |
      import cart, pricing, quote

      assert not hasattr(pricing, "calc") and pricing.net_price(10) == 8
      assert cart.cart_total([10, 20]) == 24 and quote.quote(5) == "4 net"
  check: python3 check.py
  solution:
    pricing.py: "def net_price(gross): return gross * 4 // 5\n"
    cart.py: "import pricing\ndef cart_total(prices): return sum(map(pricing.net_price, prices))\n"
    quote.py: "import pricing\ndef quote(gross): return f'{pricing.net_price(gross)} net'\n"

- name: thread-a-parameter
  tags: [multi-file, javascript, held-out]
  needs: [node]
  prompt: Give label in label.js a second parameter, unit, in place of the fixed "kg". parcel.js must pass "kg", and letter.js must pass "g".
  files:
    label.js: |
      exports.label = (weight) => `${weight} kg`;
    parcel.js: |
      const { label } = require("./label");

      exports.parcel = (weight) => "Parcel, " + label(weight);
    letter.js: |
      const { label } = require("./label");

      exports.letter = (weight) => "Letter, " + label(weight);
  hidden:
    check.js: |
      const { strictEqual } = require("node:assert");

      strictEqual(require("./label").label(2, "t"), "2 t");
      strictEqual(require("./parcel").parcel(3), "Parcel, 3 kg");
      strictEqual(require("./letter").letter(20), "Letter, 20 g");
  check: node check.js
  solution:
    label.js: "exports.label = (weight, unit) => `${weight} ${unit}`;\n"
    parcel.js: "exports.parcel = (weight) => 'Parcel, ' + require('./label').label(weight, 'kg');\n"
    letter.js: "exports.letter = (weight) => 'Letter, ' + require('./label').label(weight, 'g');\n"

- name: cause-is-elsewhere
  tags: [multi-file, python]
  needs: [python3]
  prompt: timetable.duration("1h30") gives 3630, and should give 90 minutes. Fix the cause.
  files:
    timetable.py: |
      from parsing import split_time
      from units import to_minutes


      def duration(text):
          return to_minutes(*split_time(text))
    parsing.py: |
      def split_time(text):
          hours, minutes = text.split("h")
          return int(hours), int(minutes)
    units.py: |
      def to_minutes(hours, minutes):
          return hours * 3600 + minutes
  check: python3 -c 'import timetable, units; assert timetable.duration("2h05") == 125 and units.to_minutes(1, 1) == 61'
  solution:
    units.py: "def to_minutes(hours, minutes): return hours * 60 + minutes\n"

- name: extend-an-interface
  tags: [multi-file, java]
  needs: [javac, java]
  prompt: Add `int perimeter()` to the interface Shape, and implement it in both classes.
  files:
    Shape.java: |
      interface Shape {
        int area();
      }
    Square.java: |
      class Square implements Shape {
        int side;

        public int area() {
          return side * side;
        }
      }
    Oblong.java: |
      class Oblong implements Shape {
        int width;
        int height;

        public int area() {
          return width * height;
        }
      }
  hidden:
    Check.java: |
      class Check {
        public static void main(String[] args) {
          Square square = new Square();
          square.side = 3;
          Oblong oblong = new Oblong();
          oblong.width = 2;
          oblong.height = 5;
          Shape[] both = {square, oblong};
          assert both[0].perimeter() == 12 && both[1].perimeter() == 14;
          assert both[0].area() == 9 && both[1].area() == 10;
        }
      }
  check: javac Check.java Shape.java Square.java Oblong.java && java -ea -cp . Check
  solution:
    Shape.java: "interface Shape { int area(); int perimeter(); }\n"
    Square.java: |
      class Square implements Shape {
        int side;
        public int area() { return side * side; }
        public int perimeter() { return 4 * side; }
      }
    Oblong.java: |
      class Oblong implements Shape {
        int width, height;
        public int area() { return width * height; }
        public int perimeter() { return 2 * (width + height); }
      }
