-- Words are now split and stemmed differently. A dashboard indexes the runs again as it starts.
TRUNCATE "RunText";
