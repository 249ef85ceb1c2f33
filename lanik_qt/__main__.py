from lanik_qt.cli import main

raise SystemExit(main())
