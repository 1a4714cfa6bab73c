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
  tags: [edit, python, held-out]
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
  tags: [edit, java, held-out]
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
