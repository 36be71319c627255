"""The baseline: one bare Flask route on waitress. Prints its port."""

import waitress
from flask import Flask

app = Flask(__name__)
app.get("/")(lambda: "ok")
server = waitress.create_server(app, host="127.0.0.1", port=0)
print(server.effective_port, flush=True)
server.run()
