# Everyday jobs. `make` lists them. Pass options with ARGS, as in: make study ARGS="--limit 5"
LEARN ?= learn
WHERE ?= -C .

.DEFAULT_GOAL := help
EVERYDAY := study due check stats lookup quiz sprint practice today sync watch cron
.PHONY: help $(EVERYDAY)

help: ## List these targets
	@awk -F':.*## ' '/^[a-z-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

study: ## Review today's cards
	@$(LEARN) $(WHERE) study $(ARGS)

due: ## Count the cards that are waiting
	@$(LEARN) $(WHERE) due $(ARGS)

check: ## Look for problems in decks, settings and history
	@$(LEARN) $(WHERE) check $(ARGS)

stats: ## Show retention, streak, forecast and calendar
	@$(LEARN) $(WHERE) stats $(ARGS)

# Q reaches the command through the environment, so that quotes and dollar signs stay text.
override Q := $(value Q)
export Q
lookup: ## Look something up, as in: make lookup Q="don't"
	@$(LEARN) $(WHERE) lookup $(ARGS) $${Q:+-- "$$Q"}

quiz: ## Be quizzed on your weakest words
	@$(LEARN) $(WHERE) quiz $(ARGS)

sprint: ## Review against the clock, as in: make sprint ARGS=15
	@$(LEARN) $(WHERE) sprint $(ARGS)

practice: ## Practise your language, as in: make practice ARGS=mix
	@$(LEARN) $(WHERE) practice $(ARGS)

today: ## Study today's lesson of a plan
	@$(LEARN) $(WHERE) plan today $(ARGS)

sync: ## Commit, merge and push with git
	@$(LEARN) $(WHERE) sync $(ARGS)

watch: ## Follow saved files, and send pushes
	@$(LEARN) $(WHERE) watch $(ARGS)

cron: ## Have cron send the daily reminder
	@$(LEARN) $(WHERE) cron install $(ARGS)
