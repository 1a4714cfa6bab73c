- name: find-the-port
  tags: [read]
  prompt: Which port does the billing service use in production? Write only that number to answer.txt.
  files:
    README.md: |
      Each service reads config/base.ini, and then config/ENVIRONMENT.ini over it.
    config/base.ini: |
      [billing]
      port = 7100

      [search]
      port = 7200
    config/staging.ini: |
      [billing]
      port = 7150
    config/production.ini: |
      [search]
      port = 7290

      [billing]
      port = 7183
  unchanged: [config/production.ini]
  check: test "$(tr -d ' \n' <answer.txt)" = 7183
  solution:
    answer.txt: "7183\n"

- name: find-the-caller
  tags: [read, python]
  prompt: One function in this project calls purge_cache. Write only that function's name to answer.txt.
  files:
    cache.py: |
      ENTRIES = {}


      def purge_cache():
          ENTRIES.clear()
    jobs.py: |
      import cache


      def rotate_logs():
          # Unlike purge_cache, this keeps the newest entry.
          return sorted(cache.ENTRIES)[-1:]
    deploy.py: |
      import cache


      def announce(version):
          print("deploying", version)


      def switch_release(version):
          announce(version)
          cache.purge_cache()
  check: test "$(tr -d ' \n()' <answer.txt)" = switch_release
  solution:
    answer.txt: "switch_release\n"

- name: follow-the-constant
  tags: [read, javascript]
  prompt: How many milliseconds is UPLOAD_TIMEOUT? Write only the number to answer.txt.
  files:
    src/units.js: |
      exports.SECOND = 1000;
    src/limits.js: |
      const { SECOND } = require("./units");

      exports.REQUEST_TIMEOUT = 15 * SECOND;
    src/upload.js: |
      const { REQUEST_TIMEOUT } = require("./limits");

      exports.UPLOAD_TIMEOUT = 3 * REQUEST_TIMEOUT;
  check: test "$(tr -d ' ,\n' <answer.txt)" = 45000
  solution:
    answer.txt: "45000\n"

- name: read-the-log
  tags: [read]
  prompt: In server.log, one order could not be paid. Write only its id to answer.txt.
  files:
    server.log: |
      09:00:01 INFO  order A-1041 created
      09:00:02 INFO  order A-1041 paid
      09:00:07 INFO  order A-1042 created
      09:00:08 WARN  order A-1042 payment slow, retrying
      09:00:09 INFO  order A-1043 created
      09:00:10 INFO  order A-1042 paid
      09:00:11 ERROR order A-1043 card declined
      09:00:15 INFO  order A-1044 created
      09:00:16 INFO  order A-1044 paid
  unchanged: [server.log]
  check: test "$(tr -d ' \n' <answer.txt)" = A-1043
  solution:
    answer.txt: "A-1043\n"

- name: when-did-it-go
  tags: [read]
  prompt: Which release dropped TIFF export? It should be in the changelog. Put just the version number in answer.txt.
  files:
    CHANGELOG.md: |
      # Changes

      ## 3.2.0
      - Removed TIFF import.
      - Brushes remember their size.

      ## 3.1.0
      - Added WebP export.
      - Removed TIFF export.

      ## 3.0.0
      - Removed BMP export.

      ## 2.8.0
      - TIFF export is deprecated, and now warns.
      - Layers can be locked.
  unchanged: [CHANGELOG.md]
  check: test "$(tr -d ' v\n' <answer.txt)" = 3.1.0
  solution:
    answer.txt: "3.1.0\n"

- name: status-of-a-jam
  tags: [read, python]
  prompt: I'm wrapping this printer tool in a script and need to know what exit status it ends with when the paper jams. Leave the number, and nothing else, in answer.txt.
  files:
    main.py: |
      import sys

      from faults import PrinterFault
      from feeder import feed

      try:
          feed(sys.argv[1])
      except PrinterFault as fault:
          sys.exit(fault.status)
    feeder.py: |
      from faults import EmptyTray, Obstruction


      def feed(sensor):
          if sensor == "no-paper":
              raise EmptyTray("load paper")
          if sensor == "blocked":
              raise Obstruction("paper jam")
    faults.py: |
      class PrinterFault(Exception):
          status = 10


      class SupplyFault(PrinterFault):
          status = 24


      class MechanicalFault(PrinterFault):
          status = 37


      class EmptyTray(SupplyFault):
          status = 25


      class Obstruction(MechanicalFault):
          pass
  unchanged: [main.py, feeder.py, faults.py]
  check: test "$(tr -d ' \n' <answer.txt)" = 37
  solution:
    answer.txt: "37\n"

- name: forgotten-terrain
  tags: [read, java]
  prompt: One Terrain value has no case in Movement.cost. Don't fix it yet, just write its name (only that) to answer.txt.
  files:
    Terrain.java: |
      enum Terrain {
        ROAD, MEADOW, FOREST, DUNE, MARSH, GLACIER
      }
    Movement.java: |
      class Movement {
        static int cost(Terrain terrain) {
          switch (terrain) {
            case ROAD:
              return 1;
            case FOREST:
            case MEADOW:
              return 2;
            case GLACIER:
            case MARSH:
              return 5;
            default:
              throw new IllegalArgumentException(terrain.name());
          }
        }
      }
  unchanged: [Terrain.java, Movement.java]
  check: tr -d ' \n' <answer.txt | grep -Eqix '(Terrain\.)?DUNE'
  solution:
    answer.txt: "DUNE\n"

- name: column-after-migrations
  tags: [read, held-out]
  prompt: The tents table started out with a column called sleeps. What is that column called once all the migrations have run? Just the name in answer.txt, please.
  files:
    migrations/001_create.sql: |
      CREATE TABLE tents (id INTEGER PRIMARY KEY, sleeps INTEGER, colour TEXT);
      CREATE TABLE cabins (id INTEGER PRIMARY KEY, sleeps INTEGER);
    migrations/002_names.sql: |
      ALTER TABLE tents RENAME COLUMN sleeps TO capacity;
      ALTER TABLE cabins RENAME COLUMN sleeps TO bunks;
    migrations/003_booking.sql: |
      ALTER TABLE tents ADD COLUMN min_nights INTEGER;
      ALTER TABLE tents RENAME COLUMN capacity TO max_campers;
  unchanged: [migrations/001_create.sql, migrations/002_names.sql, migrations/003_booking.sql]
  check: tr -d ' \n' <answer.txt | grep -Eqx '(tents\.)?max_campers'
  solution:
    answer.txt: "max_campers\n"

- name: variable-for-the-dome
  tags: [read, go, held-out]
  prompt: which env var do I set to change how long the dome waits before closing? write its full name to answer.txt, nothing else
  files:
    go.mod: "module observatory\n\ngo 1.18\n"
    env.go: "package observatory\n\nimport \"os\"\n\nconst prefix = \"STARGAZE_\"\n\nfunc setting(name, fallback string) string {\n\tif value := os.Getenv(prefix + name); value != \"\" {\n\t\treturn value\n\t}\n\treturn fallback\n}\n"
    dome.go: "package observatory\n\ntype Dome struct {\n\tWaitBeforeOpening string\n\tWaitBeforeClosing string\n}\n\nfunc NewDome() Dome {\n\treturn Dome{\n\t\tWaitBeforeOpening: setting(\"WARMUP\", \"2m\"),\n\t\tWaitBeforeClosing: setting(\"LINGER\", \"10m\"),\n\t}\n}\n"
  unchanged: [env.go, dome.go]
  check: test "$(tr -d ' $\n' <answer.txt)" = STARGAZE_LINGER
  solution:
    answer.txt: "STARGAZE_LINGER\n"

- name: first-rule-for-a-jar
  tags: [read, javascript, held-out]
  prompt: |
    Quick question about the sorter. Which bin does binFor pick for { material: "glass", grams: 320, clean: false }? Put the bin's name, and only that, in answer.txt.
  files:
    sorter.js: |
      const rules = require("./rules");

      exports.binFor = (item) => rules.find((rule) => rule.matches(item)).bin;
    rules.js: |
      module.exports = [
        { bin: "bulky", matches: (item) => item.grams > 2000 },
        { bin: "paper", matches: (item) => item.material === "card" && item.clean },
        { bin: "rinse", matches: (item) => !item.clean && item.grams >= 100 },
        { bin: "bottles", matches: (item) => item.material === "glass" },
        { bin: "landfill", matches: () => true },
      ];
  unchanged: [sorter.js, rules.js]
  check: test "$(tr -d ' "\n' <answer.txt)" = rinse
  solution:
    answer.txt: "rinse\n"
