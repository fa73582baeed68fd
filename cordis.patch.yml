- insert:
    - id: dsh-keepsake
      name: dsh-keepsake
