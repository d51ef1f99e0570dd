echo '{"pass": true, "score": 80}'
