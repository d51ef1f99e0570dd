team: true
