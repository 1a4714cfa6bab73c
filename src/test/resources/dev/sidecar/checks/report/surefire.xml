<?xml version="1.0" encoding="UTF-8"?>
<testsuite version="3.0.2" name="CalcTest" time="0.654" tests="2" errors="0" skipped="0" failures="1" flakes="0">
  <testcase name="adds" classname="CalcTest" time="0.306">
    <failure message="expected: &lt;5&gt; but was: &lt;-1&gt;" type="org.opentest4j.AssertionFailedError"><![CDATA[org.opentest4j.AssertionFailedError: expected: <5> but was: <-1>
	at org.junit.jupiter.api.Assertions.assertEquals(Assertions.java:569)
	at CalcTest.adds(CalcTest.java:1)
]]></failure>
  </testcase>
  <testcase name="zero" classname="CalcTest" time="0.152"/>
</testsuite>