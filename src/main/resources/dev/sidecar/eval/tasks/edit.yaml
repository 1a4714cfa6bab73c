- name: last-page
  tags: [edit, python]
  needs: [python3]
  prompt: page_count in paging.py forgets the last page when it is not full. Fix it.
  files:
    paging.py: |
      def page_count(items, per_page):
          return items // per_page
  hidden:
    check.py: |
      from paging import page_count

      assert [page_count(n, 10) for n in (0, 1, 10, 11, 25)] == [0, 1, 1, 2, 3]
  check: python3 check.py
  solution:
    paging.py: |
      def page_count(items, per_page):
          return -(-items // per_page)

- name: numeric-sort
  tags: [edit, javascript]
  needs: [node]
  prompt: In scores.js, ranked([9, 100, 25]) should give [100, 25, 9], but does not. Fix it.
  files:
    scores.js: |
      function ranked(scores) {
        return [...scores].sort().reverse();
      }

      module.exports = { ranked };
  hidden:
    check.js: |
      const { deepStrictEqual } = require("node:assert");
      const { ranked } = require("./scores");

      const given = [3, 20, 1, 111];
      deepStrictEqual(ranked(given), [111, 20, 3, 1]);
      deepStrictEqual(given, [3, 20, 1, 111]);
  check: node check.js
  solution:
    scores.js: |
      module.exports = { ranked: (scores) => [...scores].sort((a, b) => b - a) };

- name: one-of-two-twins
  tags: [edit, python]
  needs: [python3]
  prompt: In limits.py, let uploads retry 5 times. Downloads must stay as they are.
  files:
    limits.py: |
      def download_policy():
          retries = 3
          return {"retries": retries, "wait": 2}


      def upload_policy():
          retries = 3
          return {"retries": retries, "wait": 2}
  hidden:
    check.py: |
      from limits import download_policy, upload_policy

      assert download_policy() == {"retries": 3, "wait": 2}
      assert upload_policy() == {"retries": 5, "wait": 2}
  check: python3 check.py
  solution:
    limits.py: |
      def download_policy():
          return {"retries": 3, "wait": 2}


      def upload_policy():
          return {"retries": 5, "wait": 2}

- name: windows-line-ends
  tags: [edit]
  prompt: In app.ini, set the log level to debug.
  files:
    app.ini: "[log]\r\nlevel = info\r\nfile = app.log\r\n\r\n[cache]\r\nsize = 64\r\n"
  hidden:
    expected.ini: &debug "[log]\r\nlevel = debug\r\nfile = app.log\r\n\r\n[cache]\r\nsize = 64\r\n"
  check: cmp app.ini expected.ini
  solution:
    app.ini: *debug

- name: all-negative
  tags: [edit, go]
  needs: [go]
  prompt: Largest in stats.go returns 0 when every number is negative. Fix it. The slice is never empty.
  files:
    go.mod: "module stats\n\ngo 1.18\n"
    stats.go: "package stats\n\nfunc Largest(numbers []int) int {\n\tbest := 0\n\tfor _, n := range numbers {\n\t\tif n > best {\n\t\t\tbest = n\n\t\t}\n\t}\n\treturn best\n}\n"
  hidden:
    hidden_test.go: |
      package stats

      import "testing"

      func TestHidden(t *testing.T) {
        if Largest([]int{-7, -2, -9}) != -2 || Largest([]int{1, 8, 3}) != 8 {
          t.Fail()
        }
      }
  check: go test -run TestHidden .
  solution:
    stats.go: |
      package stats

      func Largest(numbers []int) int {
        best := numbers[0]
        for _, n := range numbers {
          if n > best {
            best = n
          }
        }
        return best
      }

- name: string-equality
  tags: [edit, java]
  needs: [javac, java]
  prompt: Roles.isAdmin returns false for a role that was read from a file, even when it is "admin". Fix it. A null role is not an admin.
  files:
    Roles.java: |
      public class Roles {
        public static boolean isAdmin(String role) {
          return role == "admin";
        }
      }
  hidden:
    Check.java: |
      public class Check {
        public static void main(String[] args) {
          assert Roles.isAdmin(new String("admin"));
          assert !Roles.isAdmin("guest") && !Roles.isAdmin(null);
        }
      }
  check: javac Roles.java Check.java && java -ea -cp . Check
  solution:
    Roles.java: |
      public class Roles {
        public static boolean isAdmin(String role) {
          return "admin".equals(role);
        }
      }

- name: integer-average
  tags: [edit, c]
  needs: [cc]
  prompt: mean in mean.c gives 1.0 for the values 1 and 2. Make it give 1.5.
  files:
    mean.c: |
      double mean(const int *values, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
          sum += values[i];
        }
        return sum / count;
      }
  hidden:
    check.c: |
      double mean(const int *values, int count);

      int main(void) {
        int values[] = {1, 2, 4, 6};
        return !(mean(values, 2) == 1.5 && mean(values, 4) == 3.25);
      }
  check: cc -o check check.c mean.c && ./check
  solution:
    mean.c: |
      double mean(const int *values, int count) {
        double sum = 0;
        for (int i = 0; i < count; i++) sum += values[i];
        return sum / count;
      }

- name: songs-that-linger
  tags: [edit, python, held-out]
  needs: [python3]
  prompt: |
    Odd one. I call enqueue("intro") and get ["intro"], fine. Then I call enqueue("outro"), again with no queue, and get ["intro", "outro"]. With no queue it should start from empty every time. Can you sort that out?
  files:
    player.py: |
      def enqueue(song, queue=[]):
          """Appends the song to the queue, in place, and returns the queue."""
          queue.append(song)
          return queue
  hidden:
    check.py: |
      from player import enqueue

      assert enqueue("a") == ["a"]
      assert enqueue("b") == ["b"]
      mine = ["c"]
      assert enqueue("d", mine) == ["c", "d"] and mine == ["c", "d"]
  check: python3 check.py
  solution:
    player.py: |
      def enqueue(song, queue=None):
          if queue is None:
              queue = []
          queue.append(song)
          return queue

- name: muted-is-not-missing
  tags: [edit, javascript, held-out]
  needs: [node]
  prompt: "bug in alarm.js: makeAlarm({ volume: 0 }) comes back with volume 7. 0 means muted and has to be kept"
  files:
    alarm.js: |
      function makeAlarm(options) {
        return {
          tone: options.tone || "bell",
          volume: options.volume || 7,
        };
      }

      module.exports = { makeAlarm };
  hidden:
    check.js: |
      const { deepStrictEqual } = require("node:assert");
      const { makeAlarm } = require("./alarm");

      deepStrictEqual(makeAlarm({ volume: 0 }), { tone: "bell", volume: 0 });
      deepStrictEqual(makeAlarm({ volume: 3 }), { tone: "bell", volume: 3 });
      deepStrictEqual(makeAlarm({ tone: "harp" }), { tone: "harp", volume: 7 });
  check: node check.js
  solution:
    alarm.js: |
      exports.makeAlarm = (options) => ({ tone: options.tone || "bell", volume: options.volume ?? 7 });

- name: stuck-odometer
  tags: [edit, go, held-out]
  needs: [go]
  prompt: Why is Total still 0 after I call Ride on an Odometer? Please fix it, without changing how the two are called.
  files:
    go.mod: "module bike\n\ngo 1.18\n"
    bike.go: "package bike\n\ntype Odometer struct {\n\tmetres int\n}\n\nfunc (o Odometer) Ride(metres int) {\n\to.metres += metres\n}\n\nfunc (o Odometer) Total() int {\n\treturn o.metres\n}\n"
  hidden:
    hidden_test.go: |
      package bike

      import "testing"

      func TestHidden(t *testing.T) {
        var used, fresh Odometer
        used.Ride(400)
        used.Ride(250)
        if used.Total() != 650 || fresh.Total() != 0 {
          t.Fail()
        }
      }
  check: go test -run TestHidden .
  solution:
    bike.go: |
      package bike

      type Odometer struct{ metres int }

      func (o *Odometer) Ride(metres int) { o.metres += metres }

      func (o Odometer) Total() int { return o.metres }

- name: one-lamp-off
  tags: [edit, c, held-out]
  needs: [cc]
  prompt: lamp_off switches off every lamp on the panel instead of just the one I ask for. See panel.c.
  files:
    panel.c: |
      /* Bit n of a panel is set while lamp n is lit. n is 0 to 7. */

      unsigned lamp_on(unsigned panel, int n) {
        return panel | (1u << n);
      }

      unsigned lamp_off(unsigned panel, int n) {
        return panel & !(1u << n);
      }
  hidden:
    check.c: |
      unsigned lamp_on(unsigned panel, int n);
      unsigned lamp_off(unsigned panel, int n);

      int main(void) {
        return !(lamp_off(7, 1) == 5 && lamp_off(5, 1) == 5 && lamp_off(255, 7) == 127 && lamp_on(1, 3) == 9);
      }
  check: cc -o check check.c panel.c && ./check
  solution:
    panel.c: |
      unsigned lamp_on(unsigned panel, int n) { return panel | (1u << n); }
      unsigned lamp_off(unsigned panel, int n) { return panel & ~(1u << n); }

- name: water-later
  tags: [edit, held-out]
  prompt: move the fern watering in greenhouse.cron to 7:45 am, same days
  files:
    greenhouse.cron: |
      # minute hour day month weekday command
      30 6 * * 1,4 ./water tomatoes
      30 6 * * 2,5 ./water ferns
      0 21 * * * ./vents close
  hidden:
    check.sh: |
      got=$(awk 'NF && $1 !~ /^#/ { $1 += 0; $2 += 0; print }' greenhouse.cron | LC_ALL=C sort)
      test "$got" = "0 21 * * * ./vents close
      30 6 * * 1,4 ./water tomatoes
      45 7 * * 2,5 ./water ferns"
  check: sh check.sh
  solution:
    greenhouse.cron: |
      30 6 * * 1,4 ./water tomatoes
      45 7 * * 2,5 ./water ferns
      0 21 * * * ./vents close
