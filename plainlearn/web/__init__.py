"""The browser front end: parse, call, render. It holds no rule of learning."""
