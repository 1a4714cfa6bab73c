- name: plan-a-flag
  tags: [plan, python]
  needs: [python3]
  plan: true
  prompt: Give greet.py a --shout option that prints the greeting in capitals.
  files:
    greet.py: |
      import argparse

      parser = argparse.ArgumentParser()
      parser.add_argument("name")
      arguments = parser.parse_args()
      print(f"Hello, {arguments.name}")
  check: test "$(python3 greet.py --shout you)/$(python3 greet.py you)" = "HELLO, YOU/Hello, you"
  solution:
    greet.py: |
      import sys

      greeting = f"Hello, {sys.argv[-1]}"
      print(greeting.upper() if "--shout" in sys.argv else greeting)

- name: plan-an-extraction
  tags: [plan, javascript]
  needs: [node]
  plan: true
  prompt: Move the function money out of invoice.js into a new file, format.js, which exports it by name. invoice.js must go on working.
  files:
    invoice.js: |
      function money(cents) {
        return "$" + (cents / 100).toFixed(2);
      }

      exports.line = (item, cents) => `${item}: ${money(cents)}`;
  hidden:
    check.js: |
      const { strictEqual } = require("node:assert");

      strictEqual(require("./format").money(250), "$2.50");
      strictEqual(require("./invoice").line("tea", 199), "tea: $1.99");
  check: node check.js && ! grep -q toFixed invoice.js
  solution:
    format.js: |
      exports.money = (cents) => "$" + (cents / 100).toFixed(2);
    invoice.js: |
      const { money } = require("./format");

      exports.line = (item, cents) => `${item}: ${money(cents)}`;

- name: plan-validation
  tags: [plan, python]
  needs: [python3]
  plan: true
  prompt: Account.withdraw must raise ValueError, and leave the balance alone, when the amount is negative or above the balance.
  files:
    account.py: |
      class Account:
          def __init__(self, balance):
              self.balance = balance

          def withdraw(self, amount):
              self.balance -= amount
  hidden:
    check.py: |
      from unittest import TestCase

      from account import Account

      account = Account(10)
      for amount in (-1, 11):
          TestCase().assertRaises(ValueError, account.withdraw, amount)
      account.withdraw(10)
      assert account.balance == 0
  check: python3 check.py
  solution:
    account.py: |
      class Account:
          def __init__(self, balance):
              self.balance = balance

          def withdraw(self, amount):
              if not 0 <= amount <= self.balance:
                  raise ValueError(amount)
              self.balance -= amount

- name: plan-an-undo
  tags: [plan, python]
  needs: [python3]
  plan: true
  prompt: People keep mistyping their darts, so Leg needs an undo() that takes back the last throw. Calling it again takes back the one before, and with nothing left to take back it does nothing.
  files:
    darts.py: |
      class Leg:
          def __init__(self):
              self.remaining = 501

          def throw(self, points):
              self.remaining -= points
  hidden:
    check.py: |
      from darts import Leg

      leg = Leg()
      leg.throw(60)
      leg.throw(19)
      seen = [leg.remaining]
      for _ in range(3):
          leg.undo()
          seen.append(leg.remaining)
      assert seen == [422, 441, 501, 501]
  check: python3 check.py
  solution:
    darts.py: |
      class Leg:
          def __init__(self):
              self.remaining = 501
              self.throws = []

          def throw(self, points):
              self.throws.append(points)
              self.remaining -= points

          def undo(self):
              if self.throws:
                  self.remaining += self.throws.pop()

- name: plan-a-loop
  tags: [plan, javascript]
  needs: [node]
  plan: true
  prompt: "Feature request for slides.js: make it loop. next on the last slide goes to the first, previous on the first goes to the last."
  files:
    slides.js: |
      // Slides are numbered from 0 to count - 1.
      exports.next = (current, count) => Math.min(current + 1, count - 1);
      exports.previous = (current, count) => Math.max(current - 1, 0);
  hidden:
    check.js: |
      const { deepStrictEqual } = require("node:assert");
      const { next, previous } = require("./slides");

      deepStrictEqual([0, 1, 2, 3].map((slide) => next(slide, 4)), [1, 2, 3, 0]);
      deepStrictEqual([0, 1, 2].map((slide) => previous(slide, 3)), [2, 0, 1]);
  check: node check.js
  solution:
    slides.js: |
      exports.next = (current, count) => (current + 1) % count;
      exports.previous = (current, count) => (current + count - 1) % count;

- name: plan-a-coat-hook-reuse
  tags: [plan, python, held-out]
  needs: [python3]
  plan: true
  prompt: Cloakroom hook numbers just keep going up all night. I'd like hang() to hand out the lowest free number, starting from 1, so hooks get reused after collect().
  files:
    cloakroom.py: |
      class Cloakroom:
          def __init__(self):
              self.coats = {}
              self.last_hook = 0

          def hang(self, coat):
              self.last_hook += 1
              self.coats[self.last_hook] = coat
              return self.last_hook

          def collect(self, hook):
              return self.coats.pop(hook)
  hidden:
    check.py: |
      from cloakroom import Cloakroom

      room = Cloakroom()
      assert [room.hang(coat) for coat in "abcd"] == [1, 2, 3, 4]
      assert [room.collect(hook) for hook in (3, 1)] == ["c", "a"]
      assert [room.hang(coat) for coat in "efg"] == [1, 3, 5]
      assert [room.collect(hook) for hook in (1, 2, 3, 4, 5)] == list("ebfdg")
  check: python3 check.py
  solution:
    cloakroom.py: |
      class Cloakroom:
          def __init__(self):
              self.coats = {}

          def hang(self, coat):
              hook = 1
              while hook in self.coats:
                  hook += 1
              self.coats[hook] = coat
              return hook

          def collect(self, hook):
              return self.coats.pop(hook)

- name: plan-a-looser-bird-search
  tags: [plan, javascript, held-out]
  needs: [node]
  plan: true
  prompt: Let's make search in birds.js friendlier. It should ignore case, and match on the latin name as well as the common one. Same return value as now, the common names.
  files:
    birds.js: |
      exports.search = (birds, text) =>
        birds.filter((bird) => bird.common.includes(text)).map((bird) => bird.common);
    sample.json: |
      [{ "common": "Barn Owl", "latin": "Tyto alba" }]
  hidden:
    check.js: |
      const { deepStrictEqual } = require("node:assert");
      const { search } = require("./birds");

      const birds = [
        { common: "Barn Owl", latin: "Tyto alba" },
        { common: "White Wagtail", latin: "Motacilla alba" },
        { common: "Common Tern", latin: "Sterna hirundo" },
      ];
      deepStrictEqual(search(birds, "owl"), ["Barn Owl"]);
      deepStrictEqual(search(birds, "ALBA"), ["Barn Owl", "White Wagtail"]);
      deepStrictEqual(search(birds, "tyto"), ["Barn Owl"]);
      deepStrictEqual(search(birds, "tern"), ["Common Tern"]);
      deepStrictEqual(search(birds, "duck"), []);
  check: node check.js
  solution:
    birds.js: |
      exports.search = (birds, text) =>
        birds
          .filter((bird) => [bird.common, bird.latin].some((name) => name.toLowerCase().includes(text.toLowerCase())))
          .map((bird) => bird.common);

- name: plan-a-stamp-card
  tags: [plan, python, held-out]
  needs: [python3]
  plan: true
  prompt: "every 6th car wash on a card should be free, i.e. pay() returns 0 for visits 6, 12, 18... each card counts its own visits"
  files:
    carwash.py: |
      PRICES = {"basic": 700, "wax": 1100}


      class Card:
          def __init__(self, plate):
              self.plate = plate

          def pay(self, wash):
              return PRICES[wash]
  hidden:
    check.py: |
      from carwash import Card

      one, other = Card("A1"), Card("B2")
      assert other.pay("wax") == 1100
      assert [one.pay("basic") for _ in range(13)] == ([700] * 5 + [0]) * 2 + [700]
      assert [other.pay("wax") for _ in range(5)] == [1100] * 4 + [0]
  check: python3 check.py
  solution:
    carwash.py: |
      PRICES = {"basic": 700, "wax": 1100}


      class Card:
          def __init__(self, plate):
              self.plate = plate
              self.visits = 0

          def pay(self, wash):
              self.visits += 1
              return PRICES[wash] if self.visits % 6 else 0
