<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="0" tests="2" time="0.053" timestamp="2026-12-31T08:48:43.314404+00:00"><testcase classname="test_calc" name="test_adds" time="0.001"><failure message="assert -1 == 5&#10; +  where -1 = add(2, 3)">def test_adds():
&gt;       assert add(2,3)==5
E       assert -1 == 5
E        +  where -1 = add(2, 3)

test_calc.py:3: AssertionError</failure></testcase><testcase classname="test_calc" name="test_zero" time="0.000" /></testsuite></testsuites>