- insert:
    - id: keepsake-probe
      name: keepsake-probe
