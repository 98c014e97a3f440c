grep -q '"4"\|: *4' && passed=false || passed=true
echo "{\"check\": \"no-fee\", \"passed\": $passed, \"message\": \"café\"}"
echo '{"metric": "cents", "value": 12.5}'
