from aerofuse.cli import main

main()
