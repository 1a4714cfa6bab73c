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
  tags: [plan, python, held-out]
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
  tags: [plan, javascript, held-out]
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
