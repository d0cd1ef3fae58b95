from queensbench.cli.main import main

raise SystemExit(main())
