# Everyday jobs. `make` lists them. Pass options with ARGS, as in: make study ARGS="--limit 5"
LEARN ?= learn
WHERE ?= -C .

.DEFAULT_GOAL := help
EVERYDAY := study due check stats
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
