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
  tags: [multi-file, javascript]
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

- name: retire-a-switch
  tags: [multi-file, python]
  needs: [python3]
  prompt: METRIC_RECIPES has been on for a year now. Get rid of the flag altogether, and keep the behaviour we have with it on.
  files:
    flags.py: |
      METRIC_RECIPES = True
      SHOW_CALORIES = False
    oven.py: |
      from flags import METRIC_RECIPES


      def heat(celsius):
          if METRIC_RECIPES:
              return f"{celsius} C"
          return f"{celsius * 9 // 5 + 32} F"
    scales.py: |
      import flags


      def weigh(grams):
          if not flags.METRIC_RECIPES:
              return f"{grams / 28.35:.1f} oz"
          return f"{grams} g"
  hidden:
    check.py: |
      import flags, oven, scales

      assert not any(hasattr(module, "METRIC_RECIPES") for module in (flags, oven, scales))
      assert flags.SHOW_CALORIES is False
      assert oven.heat(180) == "180 C" and scales.weigh(250) == "250 g"
  check: python3 check.py
  solution:
    flags.py: "SHOW_CALORIES = False\n"
    oven.py: "def heat(celsius): return f'{celsius} C'\n"
    scales.py: "def weigh(grams): return f'{grams} g'\n"

- name: one-more-filter
  tags: [multi-file, javascript]
  needs: [node]
  prompt: Add an "invert" filter (255 minus the pixel value). It goes in filters/invert.js and gets hooked up the same way as the other two, so that apply("invert", pixels) works.
  files:
    apply.js: |
      const filters = require("./filters");

      exports.apply = (name, pixels) => pixels.map((pixel) => filters[name](pixel));
    filters/index.js: |
      module.exports = {
        darken: require("./darken"),
        threshold: require("./threshold"),
      };
    filters/darken.js: |
      module.exports = (pixel) => Math.floor(pixel / 2);
    filters/threshold.js: |
      module.exports = (pixel) => (pixel < 128 ? 0 : 255);
  hidden:
    check.js: |
      const { deepStrictEqual, strictEqual } = require("node:assert");
      const { apply } = require("./apply");

      strictEqual(require("./filters/invert")(5), 250);
      strictEqual(require("./filters").invert(6), 249);
      deepStrictEqual(apply("invert", [0, 55, 255]), [255, 200, 0]);
      deepStrictEqual([apply("darken", [9]), apply("threshold", [9, 200])], [[4], [0, 255]]);
  check: node check.js
  solution:
    filters/invert.js: "module.exports = (pixel) => 255 - pixel;\n"
    filters/index.js: |
      for (const name of ["darken", "invert", "threshold"]) exports[name] = require("./" + name);

- name: ground-floor-or-nowhere
  tags: [multi-file, go]
  needs: [go]
  prompt: Floor returns 0 both for the ground floor and for a room we don't have, so visitors get sent to rooms that don't exist. Have it return (int, bool), with false for an unknown room, and make Directions return "no such room" in that case.
  files:
    go.mod: "module museum\n\ngo 1.18\n"
    rooms.go: "package museum\n\nvar floors = map[string]int{\"cafe\": 0, \"fossils\": 2}\n\nfunc Floor(room string) int {\n\treturn floors[room]\n}\n"
    guide.go: "package museum\n\nimport \"fmt\"\n\nfunc Directions(room string) string {\n\treturn fmt.Sprintf(\"go to floor %d\", Floor(room))\n}\n"
  hidden:
    hidden_test.go: |
      package museum

      import "testing"

      func TestHidden(t *testing.T) {
        if floor, found := Floor("fossils"); floor != 2 || !found {
          t.Fail()
        }
        if _, found := Floor("attic"); found {
          t.Fail()
        }
        if Directions("cafe") != "go to floor 0" || Directions("fossils") != "go to floor 2" || Directions("attic") != "no such room" {
          t.Fail()
        }
      }
  check: go test -run TestHidden .
  solution:
    rooms.go: |
      package museum

      var floors = map[string]int{"cafe": 0, "fossils": 2}

      func Floor(room string) (int, bool) {
        floor, found := floors[room]
        return floor, found
      }
    guide.go: |
      package museum

      import "fmt"

      func Directions(room string) string {
        if floor, found := Floor(room); found {
          return fmt.Sprintf("go to floor %d", floor)
        }
        return "no such room"
      }

- name: dough-moves-house
  tags: [multi-file, python, held-out]
  needs: [python3]
  prompt: misc.py is a terrible name. Rename the module to dough.py and update whatever imports it. No compatibility shim, misc.py should be gone or empty.
  files:
    misc.py: |
      def water_for(flour, percent):
          return flour * percent // 100
    bagel.py: |
      from misc import water_for


      def bagel(flour):
          return {"flour": flour, "water": water_for(flour, 55)}
    focaccia.py: |
      import misc


      def focaccia(flour):
          return {"flour": flour, "water": misc.water_for(flour, 80)}
  hidden:
    check.py: |
      from pathlib import Path

      old = Path("misc.py")
      assert not old.exists() or not old.read_text().strip()
      old.unlink(missing_ok=True)

      import bagel, dough, focaccia

      assert dough.water_for(200, 70) == 140
      assert bagel.bagel(400) == {"flour": 400, "water": 220}
      assert focaccia.focaccia(500) == {"flour": 500, "water": 400}
  check: python3 check.py
  solution:
    misc.py: ""
    dough.py: "def water_for(flour, percent): return flour * percent // 100\n"
    bagel.py: "import dough\ndef bagel(flour): return {'flour': flour, 'water': dough.water_for(flour, 55)}\n"
    focaccia.py: "import dough\ndef focaccia(flour): return {'flour': flour, 'water': dough.water_for(flour, 80)}\n"

- name: bookmark-forgets-its-note
  tags: [multi-file, python, held-out]
  needs: [python3]
  prompt: A Bookmark's note is lost when I save it and load it again. Make it survive the round trip. Old saves have no note, and must still load, with an empty one.
  files:
    bookmark.py: |
      from dataclasses import dataclass


      @dataclass
      class Bookmark:
          book: str
          page: int
          note: str = ""
    saving.py: |
      import json


      def save(mark):
          return json.dumps({"book": mark.book, "page": mark.page})
    loading.py: |
      import json

      from bookmark import Bookmark


      def load(text):
          data = json.loads(text)
          return Bookmark(data["book"], data["page"])
  hidden:
    check.py: |
      from bookmark import Bookmark
      from loading import load
      from saving import save

      assert load(save(Bookmark("Atlas", 31, "the river map"))) == Bookmark("Atlas", 31, "the river map")
      assert load('{"book": "Almanac", "page": 8}') == Bookmark("Almanac", 8, "")
  check: python3 check.py
  solution:
    saving.py: "import json\ndef save(mark): return json.dumps(vars(mark))\n"
    loading.py: "import json\nfrom bookmark import Bookmark\ndef load(text): return Bookmark(**json.loads(text))\n"

- name: one-chairlift-size
  tags: [multi-file, javascript, held-out]
  needs: [node]
  prompt: The number of seats on a chair is hard-coded as 4 in two places. Export it from lift.js as SEATS_PER_CHAIR, use it in both, and set it to 6, since we've got the new chairs.
  files:
    lift.js: |
      exports.CHAIRS_PER_MINUTE = 5;
    queue.js: |
      exports.chairsNeeded = (skiers) => Math.ceil(skiers / 4);
    capacity.js: |
      const { CHAIRS_PER_MINUTE } = require("./lift");

      exports.skiersPerHour = () => CHAIRS_PER_MINUTE * 60 * 4;
  hidden:
    check.js: |
      const { deepStrictEqual } = require("node:assert");
      const lift = require("./lift");

      deepStrictEqual([lift.SEATS_PER_CHAIR, lift.CHAIRS_PER_MINUTE], [6, 5]);
      // Another size shows whether both modules take the number from lift.js.
      require.cache[require.resolve("./lift")].exports = { ...lift, SEATS_PER_CHAIR: 8 };
      deepStrictEqual([require("./queue").chairsNeeded(25), require("./capacity").skiersPerHour()], [4, 2400]);
  check: node check.js
  solution:
    lift.js: "exports.CHAIRS_PER_MINUTE = 5;\nexports.SEATS_PER_CHAIR = 6;\n"
    queue.js: "exports.chairsNeeded = (skiers) => Math.ceil(skiers / require('./lift').SEATS_PER_CHAIR);\n"
    capacity.js: "const lift = require('./lift');\nexports.skiersPerHour = () => lift.CHAIRS_PER_MINUTE * 60 * lift.SEATS_PER_CHAIR;\n"

- name: a-wash-for-wool
  tags: [multi-file, java, held-out]
  needs: [javac, java]
  prompt: |
    Add a WOOL cycle to the washing machine: 30 degrees, 600 rpm.
  files:
    Cycle.java: |
      enum Cycle {
        COTTON,
        SYNTHETIC
      }
    Heater.java: |
      class Heater {
        static int degrees(Cycle cycle) {
          switch (cycle) {
            case COTTON:
              return 60;
            case SYNTHETIC:
              return 40;
            default:
              throw new IllegalArgumentException(cycle.name());
          }
        }
      }
    Drum.java: |
      import java.util.Map;

      class Drum {
        private static final Map<Cycle, Integer> RPM = Map.of(Cycle.COTTON, 1400, Cycle.SYNTHETIC, 1000);

        static int rpm(Cycle cycle) {
          return RPM.get(cycle);
        }
      }
  hidden:
    Check.java: |
      class Check {
        public static void main(String[] args) {
          assert Heater.degrees(Cycle.WOOL) == 30 && Drum.rpm(Cycle.WOOL) == 600;
          assert Heater.degrees(Cycle.COTTON) == 60 && Drum.rpm(Cycle.COTTON) == 1400;
          assert Heater.degrees(Cycle.SYNTHETIC) == 40 && Drum.rpm(Cycle.SYNTHETIC) == 1000;
        }
      }
  check: javac Check.java Cycle.java Heater.java Drum.java && java -ea -cp . Check
  solution:
    Cycle.java: "enum Cycle { COTTON, SYNTHETIC, WOOL }\n"
    Heater.java: "class Heater { static int degrees(Cycle cycle) { return new int[] {60, 40, 30}[cycle.ordinal()]; } }\n"
    Drum.java: "class Drum { static int rpm(Cycle cycle) { return new int[] {1400, 1000, 600}[cycle.ordinal()]; } }\n"
