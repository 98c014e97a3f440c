<?xml version="1.0" encoding="UTF-8"?>
<coverage version="1">
  <file path="billing/src/fee.cpp">
    <lineToCover lineNumber="2" covered="true" />
    <lineToCover lineNumber="3" covered="true" branchesToCover="2" coveredBranches="2" />
    <lineToCover lineNumber="4" covered="true" branchesToCover="1" coveredBranches="0" />
    <lineToCover lineNumber="6" covered="true" />
    <lineToCover lineNumber="8" covered="true" />
    <lineToCover lineNumber="11" covered="false" />
  </file>
  <file path="billing/src/tax.c">
    <lineToCover lineNumber="1" covered="true" />
  </file>
</coverage>
