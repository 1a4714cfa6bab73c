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
  tags: [read, javascript, held-out]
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
