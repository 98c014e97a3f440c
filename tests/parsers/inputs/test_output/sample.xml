<testsuites><testsuite name="A"><testcase name="b" classname="A" status="run" result="completed">
<failure message="no"/></testcase><testcase name="c"><skipped/></testcase></testsuite></testsuites>
