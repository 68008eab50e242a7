load_from:
  - python_module:
      module_name: proofset.definitions
      location_name: proofset
