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
  tags: [edit, python]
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
  tags: [edit, javascript]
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
  tags: [edit, go]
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
  tags: [edit, c]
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
  tags: [edit]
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

- name: strip-eats-the-stem
  tags: [edit, python, held-out]
  needs: [python3]
  prompt: |
    track_title("java.wav") gives me "j"?? It should only take off the .wav ending, and leave names without that ending as they are. It's in samples.py
  files:
    samples.py: |
      def is_sample(filename):
          return filename.endswith(".wav")


      def track_title(filename):
          return filename.rstrip(".wav")
  hidden:
    check.py: |
      from samples import is_sample, track_title

      names = ["java.wav", "kick.wav", "viola", "a.wav.bak", "take.2.wav"]
      assert [track_title(name) for name in names] == ["java", "kick", "viola", "a.wav.bak", "take.2"]
      assert is_sample("saw.wav") and not is_sample("saw")
  check: python3 check.py
  solution:
    samples.py: |
      def is_sample(filename):
          return filename.endswith(".wav")


      def track_title(filename):
          return filename[:-4] if is_sample(filename) else filename

- name: bowling-shoes-for-juniors
  tags: [edit, javascript, held-out]
  needs: [node]
  prompt: Juniors are being charged the adult price for shoe hire. They should pay 150. Please fix shoeHire and keep the other prices as they are.
  files:
    lanes.js: |
      function shoeHire(ticket) {
        let cents;
        switch (ticket) {
          case "member":
            cents = 0;
            break;
          case "junior":
            cents = 150;
          case "student":
          case "adult":
            cents = 300;
            break;
          default:
            cents = 400;
        }
        return cents;
      }

      module.exports = { shoeHire };
  hidden:
    check.js: |
      const { deepStrictEqual } = require("node:assert");
      const { shoeHire } = require("./lanes");

      const tickets = ["member", "junior", "student", "adult", "party"];
      deepStrictEqual(tickets.map((ticket) => shoeHire(ticket)), [0, 150, 300, 300, 400]);
  check: node check.js
  solution:
    lanes.js: |
      exports.shoeHire = (ticket) => ({ member: 0, junior: 150, student: 300, adult: 300 })[ticket] ?? 400;

- name: blanks-before-the-berths
  tags: [edit, go, held-out]
  needs: [go]
  prompt: Names in marina.go returns a bunch of empty strings ahead of the real boat names. I only want the real ones, same order.
  files:
    go.mod: "module marina\n\ngo 1.18\n"
    marina.go: "package marina\n\ntype Boat struct {\n\tName  string\n\tBerth int\n}\n\nfunc Names(boats []Boat) []string {\n\tnames := make([]string, len(boats))\n\tfor _, boat := range boats {\n\t\tnames = append(names, boat.Name)\n\t}\n\treturn names\n}\n"
  hidden:
    hidden_test.go: |
      package marina

      import (
        "reflect"
        "testing"
      )

      func TestHidden(t *testing.T) {
        got := Names([]Boat{{"Wren", 4}, {"Otter", 1}, {"Skua", 9}})
        if !reflect.DeepEqual(got, []string{"Wren", "Otter", "Skua"}) || len(Names(nil)) != 0 {
          t.Fail()
        }
      }
  check: go test -run TestHidden .
  solution:
    marina.go: |
      package marina

      type Boat struct {
        Name  string
        Berth int
      }

      func Names(boats []Boat) (names []string) {
        for _, boat := range boats {
          names = append(names, boat.Name)
        }
        return names
      }

- name: wrong-bib-withdrawn
  tags: [edit, java, held-out]
  needs: [javac, java]
  prompt: StartList.withdraw(2) takes out the third runner rather than the one wearing bib 2, and withdraw(407) throws. It's meant to go by bib number. A bib that isn't on the list should be ignored.
  files:
    StartList.java: |
      import java.util.ArrayList;
      import java.util.List;

      class StartList {
        private final List<Integer> bibs = new ArrayList<>();

        void enter(int bib) {
          bibs.add(bib);
        }

        void withdraw(int bib) {
          bibs.remove(bib);
        }

        List<Integer> starters() {
          return List.copyOf(bibs);
        }
      }
  hidden:
    Check.java: |
      import java.util.List;

      class Check {
        public static void main(String[] args) {
          StartList list = new StartList();
          for (int bib : new int[] {2, 407, 58, 11}) list.enter(bib);
          list.withdraw(2);
          list.withdraw(407);
          list.withdraw(1);
          list.withdraw(900);
          assert list.starters().equals(List.of(58, 11));
        }
      }
  check: javac StartList.java Check.java && java -ea -cp . Check
  solution:
    StartList.java: |
      import java.util.ArrayList;
      import java.util.List;

      class StartList {
        private final List<Integer> bibs = new ArrayList<>();
        void enter(int bib) { bibs.add(bib); }
        void withdraw(int bib) { bibs.remove(Integer.valueOf(bib)); }
        List<Integer> starters() { return List.copyOf(bibs); }
      }

- name: flipped-twice
  tags: [edit, c, held-out]
  needs: [cc]
  prompt: mirror_row (loom.c) is supposed to reverse the stitches in place but the row comes out exactly as it went in. fix?
  files:
    loom.c: |
      void mirror_row(int *stitches, int count) {
        for (int i = 0; i < count; i++) {
          int held = stitches[i];
          stitches[i] = stitches[count - 1 - i];
          stitches[count - 1 - i] = held;
        }
      }
  hidden:
    check.c: |
      #include <string.h>

      void mirror_row(int *stitches, int count);

      int main(void) {
        int even[] = {1, 2, 3, 4}, even_after[] = {4, 3, 2, 1};
        int odd[] = {5, 6, 7, 8, 9}, odd_after[] = {9, 8, 7, 6, 5};
        mirror_row(even, 4);
        mirror_row(odd, 5);
        return memcmp(even, even_after, sizeof even) || memcmp(odd, odd_after, sizeof odd);
      }
  check: cc -o check check.c loom.c && ./check
  solution:
    loom.c: |
      void mirror_row(int *stitches, int count) {
        for (int i = 0; i < count / 2; i++) {
          int held = stitches[i];
          stitches[i] = stitches[count - 1 - i];
          stitches[count - 1 - i] = held;
        }
      }

- name: longer-glaze-hold
  tags: [edit, held-out]
  prompt: In kiln.toml, make the glaze firing hold for 25 minutes.
  files:
    kiln.toml: |
      # Temperatures are in Celsius.
      [firing.bisque]
      peak = 1000
      hold_minutes = 10

      [firing.glaze]
      peak = 1220
      hold_minutes = 10

      [firing.lustre]
      peak = 750
      hold_minutes = 10
  check: |
    test "$(sed 's/#.*//' kiln.toml | tr -d ' \r' | grep . | tr '\n' /)" = '[firing.bisque]/peak=1000/hold_minutes=10/[firing.glaze]/peak=1220/hold_minutes=25/[firing.lustre]/peak=750/hold_minutes=10/'
  solution:
    kiln.toml: |
      [firing.bisque]
      peak = 1000
      hold_minutes = 10

      [firing.glaze]
      peak = 1220
      hold_minutes = 25

      [firing.lustre]
      peak = 750
      hold_minutes = 10
