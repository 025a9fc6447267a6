from equilibrium.cli.main import main

main()
