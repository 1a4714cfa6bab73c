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
  tags: [plan, javascript, held-out]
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
