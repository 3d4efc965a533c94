from plainlearn.cli import main

main()
